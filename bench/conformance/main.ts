import { resolve } from 'node:path';
import { messageOf } from '../../src/model/diagnostic.ts';
import { runCases } from './cases.ts';

// npm changes to the project's folder, and keeps the one in which it was called in INIT_CWD.
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? import.meta.dirname);

try {
  const { passed, failures } = await runCases(folder);
  for (const failure of failures) console.log(failure);
  console.log(`${passed} passed, ${failures.length} failed`);
  process.exitCode = failures.length > 0 ? 1 : 0;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
