import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Job } from '../engine/job.ts';
import { checkSample } from '../engine/samples/verdict.ts';
import { InputError } from '../model/diagnostic.ts';
import { fileError, openJobs, type TranslatorOptions } from './jobs.ts';
import { junitXml, type TestCase, type TestSuite } from './junit.ts';
import { EXIT, oneLine, write } from './terminal.ts';

async function runSuite(job: Job): Promise<TestSuite> {
  const { name, samples } = job.translator;
  const cases: TestCase[] = [];
  for (const sample of samples) {
    const started = performance.now();
    const { differences } = await checkSample(job, sample);
    const failures = differences.map(({ field, expected, actual }) => `${field}: expected ${expected}, got ${actual}`);
    cases.push({ name: sample.name, seconds: (performance.now() - started) / 1000, failures });
    const lines = [
      `${failures.length > 0 ? 'FAIL' : 'ok  '} ${name}: ${sample.name}`,
      ...failures.map((failure) => `       ${failure}`),
    ];
    await write(process.stdout, `${lines.map(oneLine).join('\n')}\n`);
  }
  return { name, cases };
}

async function writeJunit(path: string, suites: readonly TestSuite[]): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, junitXml(suites));
  } catch (error) {
    throw fileError(path, error);
  }
}

export async function test(path: string, options: TranslatorOptions & { junit?: string }): Promise<void> {
  const jobs = (await openJobs(path, options)).filter(({ translator }) => translator.samples.length > 0);
  // A pipeline that tests nothing must not look green.
  if (jobs.length === 0)
    throw new InputError(`${path} has no samples to run. Pin frames in the app, and save the project as a file again.`);
  const suites: TestSuite[] = [];
  for (const job of jobs) suites.push(await runSuite(job));

  const cases = suites.flatMap((suite) => suite.cases);
  const failed = cases.filter(({ failures }) => failures.length > 0).length;
  if (failed > 0) process.exitCode = EXIT.failed;
  await write(process.stdout, `${cases.length - failed} passed, ${failed} failed\n`);
  if (options.junit !== undefined) await writeJunit(options.junit, suites);
}
