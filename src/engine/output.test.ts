import { describe, expect, it } from 'vitest';
import { LIMITS } from '../model/limits.ts';
import { checkOutput } from './output.ts';

const check = (output: string, kind = 'report', devices = []) => checkOutput({ status: 'ok', output }, kind, devices);
const codes = (report: object, devices?) =>
  check(JSON.stringify(report), 'report', devices).diagnostics?.map(({ code }) => code);

describe('a report', () => {
  it('passes byte for byte, or on one line with every digit', () => {
    expect(check('{"device_id": "a", "payload": {}}')).toEqual({
      status: 'ok',
      output: '{"device_id": "a", "payload": {}}',
    });
    expect(check('{\n"n": 9223372036854775807,\r\n"x": 20.0}')).toMatchObject({
      output: '{"n":9223372036854775807,"x":20.0}',
    });
  });

  it('is shown with the place when it is not JSON', () => {
    expect(check('{"t": NaN}')).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('column 7'),
      rendered: { offset: 6 },
    });
  });

  it('is held to the limits', () => {
    const sized = (bytes: number) => `{"a":"${'é'.repeat((bytes - 8) / 2)}"}`;
    const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
    expect(
      [sized(LIMITS.resultBytes), sized(LIMITS.resultBytes + 2), nested(100), nested(101)].map(
        (text) => check(text).limit,
      ),
    ).toEqual([undefined, 'result', undefined, 'depth']);
  });

  it("is checked against EdgeIQ's rules", () => {
    const devices = [{ id: 'db1', name: 'Boiler Room', uniqueId: 'boiler-1' }];
    expect(codes({ device_id: 'Boiler Room', payload: {} }, devices)).toBeUndefined();
    expect(codes({ device_id: 'other', payload: {} }, devices)).toEqual(['unknown-device']);
    expect(codes({ device_id: 'AB12', payload: {}, device_datetime: '2026-02-30T00:00:00Z' })).toEqual([
      'unique-id',
      'bad-time',
    ]);
    expect(codes({ device_id: 'a', payload: {}, seq: 1, battery: 3 })).toEqual(['outside-payload']);
    expect(codes({ payload: [] })).toEqual(['no-device', 'no-payload']);
  });
});

it.each([
  ['[]', 'readings is missing'],
  ['{"readings": [1]}', 'readings[0] is 1'],
  ['{"readings": [{"_ts": 1700000000}]}', 'readings[0]._ts is 1700000000'],
  ['{"readings": [{"_ts": "2026-03-01 12:00"}]}', 'readings[0]._ts'],
  [
    '{"readings": [{"_ts": "2026-03-01T12:00:00+05:30", "_tsMetadata": {"_sourceId": 7}}]}',
    '_tsMetadata._sourceId is 7',
  ],
])('refuses the readings %s', (output, message) => {
  expect(check(output, 'readings')).toMatchObject({ status: 'failed', message: expect.stringContaining(message) });
});
