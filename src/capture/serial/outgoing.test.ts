import { expect, it } from 'vitest';
import { toHex } from '../../model/bytes.ts';
import { outgoingBytes } from './outgoing.ts';

it.each([
  ['AT', 'text', 'crlf', '41540d0a'],
  ['°\\n', 'text', 'none', 'c2b05c6e'],
  ['', 'text', 'cr', '0d'],
  ['0xAA, 0x55', 'hex', 'lf', 'aa550a'],
  ['01 03 00 00 00 0A', 'hex', 'modbus-crc', '01030000000ac5cd'],
] as const)('sends %j as %s, ending in %s', (text, notation, ending, hex) => {
  expect(toHex(outgoingBytes({ text, notation, ending }))).toBe(hex);
});

it('refuses hex with an odd digit, and names its column', () => {
  expect(() => outgoingBytes({ text: '01 3', notation: 'hex', ending: 'none' })).toThrow('column 4');
});
