import { oneLine } from './terminal.ts';

export interface TestCase {
  name: string;
  seconds: number;
  /** One line each. None if it passed. */
  failures: string[];
}

export interface TestSuite {
  name: string;
  cases: TestCase[];
}

/** XML has no way to write most control characters, half a surrogate pair or U+FFFF. */
function escapeXml(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function totals(cases: readonly TestCase[]): string {
  const failed = cases.filter(({ failures }) => failures.length > 0).length;
  const seconds = cases.reduce((total, testCase) => total + testCase.seconds, 0);
  return `tests="${cases.length}" failures="${failed}" errors="0" time="${seconds.toFixed(3)}"`;
}

function caseXml(suite: string, { name, seconds, failures }: TestCase): string {
  const start = `    <testcase classname="${escapeXml(suite)}" name="${escapeXml(name)}" time="${seconds.toFixed(3)}"`;
  if (failures.length === 0) return `${start}/>`;
  const lines = failures.map(escapeXml);
  return `${start}>\n      <failure message="${lines[0]}">${lines.join('\n')}</failure>\n    </testcase>`;
}

export function junitXml(suites: readonly TestSuite[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite name="${escapeXml(name)}" ${totals(cases)}>`,
      ...cases.map((testCase) => caseXml(name, testCase)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
