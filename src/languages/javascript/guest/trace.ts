import { noteValue, ran, went } from '../../common/guest/recorder.ts';
import { inspect } from './inspect.ts';

/** A revoked proxy, or a built-in that the script replaced, must not fail the script here. */
function inspectSafely(value: unknown, room: number): string {
  try {
    return inspect(value, room);
  } catch {
    return '…';
  }
}

/** Gives the value back. `i++` gives the value before it, and so comes with its step. */
function took(site: number, value: unknown, step?: number): unknown {
  const taken = !step ? value : typeof value === 'bigint' ? value + BigInt(step) : (value as number) + step;
  noteValue(site, taken, inspectSafely);
  return value;
}

/** What an instrumented script calls. */
export const recorder = { ran, took, went };
