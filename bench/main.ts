/**
 * Every speed target, from one run, with its peer beside it. It needs a build.
 *
 *   [ANKO_PEER=path] npm run bench [-- SECTION…]
 */
import { browserRows } from './browser.ts';
import { scalingRows, startRows } from './command-line.ts';
import type { Row } from './measure.ts';
import { ankoRows, javascriptRows, templateAndCsvRows } from './translators.ts';

type Rows = Iterable<Row> | AsyncIterable<Row>;

const SECTIONS: Record<string, () => Rows | Promise<Rows>> = {
  anko: ankoRows,
  javascript: javascriptRows,
  declarative: templateAndCsvRows,
  start: startRows,
  scaling: scalingRows,
  browser: browserRows,
};

function print({ what, measured, peer = '', ratio = '', target }: Row): void {
  console.log(`${what.padEnd(46)}${measured.padEnd(16)} ${peer.padEnd(10)}${ratio.padEnd(16)}${target}`);
}

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(SECTIONS, name))) {
  throw new Error(`The sections are ${Object.keys(SECTIONS).join(', ')}.`);
}
print({ what: 'What, peer', measured: 'Measured', peer: 'Peer', ratio: 'Ratio', target: 'Target' });
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) {
  for await (const row of await SECTIONS[name]()) print(row);
}
