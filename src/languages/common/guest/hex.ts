import { toByteString, toHex } from '../../../model/bytes.ts';
import { callHost } from '../../../sandbox/guest/bridge.ts';

/** From this length the host writes hex faster, the call included. */
export const LEAST_HOST_HEX = 32;

export function hexOf(bytes: ArrayLike<number>): string {
  if (bytes.length < LEAST_HOST_HEX) return toHex(bytes);
  return callHost('hex', toByteString(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes)));
}
