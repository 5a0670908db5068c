import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { freePorts } from '../brokers/process.ts';

const SLOW_MS = 15 * 60 * 1000;
const QUIETLY = ['--no-audit', '--no-fund', '--prefer-offline'];
const root = mkdtempSync(join(tmpdir(), 'translator-studio-package-'));
const clone = join(root, 'clone');

/** Without what the test runner has put there, which would change how the app is built. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV$|VITEST)/.test(name)));

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

// The last commit is what is tried, and the checkout's own node_modules and dist play no part.
beforeAll(() => run('.', 'git', 'clone', '--quiet', '.', clone));
afterAll(() => rmSync(root, { recursive: true, force: true }), SLOW_MS);

async function install(name: string, source: string) {
  const folder = join(root, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  await run(folder, 'npm', 'install', ...QUIETLY, source);
  return folder;
}

async function expectWorking(folder: string) {
  const command = join(folder, 'node_modules/.bin/translator-studio');
  writeFileSync(join(folder, 'input.hex'), '01 02\n');
  writeFileSync(join(folder, 'sum.js'), 'translate = (b) => ({ device_id: "d", payload: { sum: b[0] + b[1] } })');
  const report = await run(folder, command, 'run', 'sum.js', 'input.hex', '--as', 'hex');
  expect(JSON.parse(report).payload).toEqual({ sum: 3 });

  const server = spawn(command, ['--port', '0', '--no-open'], { cwd: folder, env });
  try {
    const url = new URL(/http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '');
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1] ?? 'no script';
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');

    // The brokers' libraries are loaded on first use, so only a try shows that they were installed.
    const { unused } = await freePorts('unused');
    const headers = { origin: url.origin, authorization: `Bearer ${url.hash.split('=')[1]}` };
    for (const [call, scheme] of Object.entries({ subscribeMqtt: 'mqtt', subscribeAmqp: 'amqp' })) {
      const source = { user: '', password: '', topics: ['#'], vhost: '/', exchange: 'e', routingKey: '' };
      const body = JSON.stringify({ ...source, url: `${scheme}://127.0.0.1:${unused}` });
      const reply = await fetch(new URL(`/connector/${call}`, url), { method: 'POST', headers, body });
      expect(await reply.text()).toContain('nothing listens on that port');
    }
  } finally {
    server.kill();
  }
}

it('the packed file works outside the checkout, and brings no build-time dependency', {
  timeout: SLOW_MS,
}, async () => {
  await run(clone, 'npm', 'ci', '--include=dev', '--ignore-scripts', ...QUIETLY);
  await run(clone, 'npm', 'pack', '--pack-destination', root);
  const packed = readdirSync(root).find((name) => name.endsWith('.tgz')) ?? 'no packed file';
  const folder = await install('from-file', join(root, packed));
  await expectWorking(folder);

  // The MQTT client needs these two itself.
  const buildTime = Object.keys(manifest.devDependencies).filter((name) => !['buffer', '@types/node'].includes(name));
  expect(buildTime.filter((name) => existsSync(join(folder, 'node_modules', name)))).toEqual([]);
});

it('a local git URL gives the same', { timeout: SLOW_MS }, async () => {
  await expectWorking(await install('from-git', `git+${pathToFileURL(clone)}`));
});
