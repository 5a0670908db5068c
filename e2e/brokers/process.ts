import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';

/** All are held until the last is known, so that no two are the same. */
export async function freePorts<Name extends string>(...names: Name[]) {
  const servers = names.map(() => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server, at) => [names[at], (server.address() as AddressInfo).port]);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return Object.fromEntries(ports) as Record<Name, number>;
}

function isListening(port: number) {
  const socket = connect(port, LOOPBACK);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A server program that a test starts, stops and starts again. */
export class ServerProcess {
  private child: ChildProcess | undefined;

  constructor(
    private readonly command: string[],
    private readonly port: number,
    private readonly env: Record<string, string> = {},
  ) {}

  async start() {
    const [program, ...args] = this.command;
    const child = spawn(program, args, { env: { ...process.env, ...this.env } });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    await once(child, 'spawn');
    this.child = child;
    while (!(await isListening(this.port))) {
      if (child.exitCode !== null) throw new Error(`${program} ended at once:\n${output}`);
      await delay(50);
    }
  }

  async stop() {
    if (this.child?.exitCode !== null || this.child.signalCode) return;
    this.child.kill();
    await once(this.child, 'exit');
  }
}
