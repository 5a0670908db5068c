import { LIMITS } from '../../model/limits.ts';
import { BRIDGE, type Bridge, BYTES_AT } from '../wire.ts';

const { stringify } = JSON;
const MOST_MESSAGE_LENGTH = 2000;

/** JSON text of the name, message and stack of whatever was thrown. */
function describeThrown(thrown: unknown): string {
  const isError = thrown instanceof Error;
  const text = isError ? thrown.message : typeof thrown === 'object' ? stringify(thrown) : thrown;
  const message = String(text).slice(0, MOST_MESSAGE_LENGTH);
  return stringify(isError ? [String(thrown.name), message, String(thrown.stack)] : ['', message, '']);
}

const bridge: Omit<Bridge, 'callHost'> = {
  buffer: new ArrayBuffer(BYTES_AT + LIMITS.frameBytes),
  entries: { describeThrown },
};

Object.defineProperty(globalThis, BRIDGE, { value: bridge });
