import { expect, it } from 'vitest';
import type { JsonObject } from './json.ts';
import { parseJson } from './json-parser.ts';
import { surveyOf } from './survey.ts';

const survey = (...payloads: string[]) =>
  surveyOf(payloads.map((text) => ({ device: 'a', payload: parseJson(text) as JsonObject })));

it('gathers the kinds that each field takes over a capture', () => {
  const { fields } = survey(
    '{"t": 20, "n": {"id": 9007199254740993}}',
    '{"t": 20.5, "n": {"id": 2147483647}, "e": {}}',
  );
  expect(fields).toMatchObject([
    { path: ['t'], kinds: ['integer', 'real'], count: 2 },
    { path: ['n', 'id'], kinds: ['long', 'integer'], exceedsDouble: true },
    { path: ['e'], kinds: ['object'], count: 1 },
  ]);
});

it('stays bounded when data is used as keys', () => {
  expect(survey(...Array.from({ length: 5000 }, (_, key) => `{"k${key}": 1}`)).fields).toHaveLength(2500);
});
