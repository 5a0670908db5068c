// npx vite-node bench/plots.ts [FRAMES]: what plots, samples and the comparison after an edit cost, in CPU time.
import { tryEdges } from '../src/engine/samples/edges/index.ts';
import { checkSample } from '../src/engine/samples/verdict.ts';
import { plot } from '../src/engine/session/queries/plots.ts';
import { pin } from '../src/engine/session/queries/samples.ts';
import { Session } from '../src/engine/session/session.ts';
import { DEFAULT_GATEWAY } from '../src/model/context.ts';
import { exampleTranslator } from '../src/project/examples/index.ts';

const FRAMES = Number(process.argv[2] ?? 1_000_000);

async function measure(title: string, work: () => Promise<unknown>): Promise<void> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  console.log(`${title}: ${((user + system) / 1000).toFixed(0)} ms`);
}

const example = exampleTranslator('javascript');
const lines = example.input.text.trim().split('\n');
const text = Array.from({ length: FRAMES }, (_, at) => lines[at % lines.length]).join('\n');
const job = { translator: { ...example, input: { ...example.input, text } }, gateway: DEFAULT_GATEWAY, devices: [] };
let noteCompared = (): void => {};
const session = new Session(({ changes }) => changes?.compared === FRAMES && noteCompared());

async function run(source: string): Promise<void> {
  session.update({ ...job, translator: { ...job.translator, source } });
  await session.caughtUp();
}

async function zoom(frames: number): Promise<void> {
  const request = { zoom: { from: FRAMES / 2, to: FRAMES / 2 + frames } };
  while (!(await plot(session, request))?.isComplete);
}

await measure(`Read and translate ${FRAMES} frames`, () => run(example.source));
await plot(session, {});
await measure('Plot them all', () => plot(session, { field: '["battery"]' }));
await measure('Zoom to 1,000 frames', () => zoom(1000));
await measure('Zoom to a tenth', () => zoom(FRAMES / 10));

const { sample } = await pin(session, 0);
await measure('Check 100 samples', async () => {
  for (let count = 0; count < 100; count++) await checkSample(job, sample);
});
await measure('Try the edges of one', () => tryEdges(job, [sample], () => false));

const compared = new Promise<void>((resolve) => {
  noteCompared = resolve;
});
await measure('Translate again after an edit', () => run(example.source.replace('raw / 100', 'raw / 10')));
await measure('Compare, with every frame changed', () => compared);
session.close();
