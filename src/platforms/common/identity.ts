import { v5 } from 'uuid';
import { encodeText } from '../../model/text.ts';

/** Changing this would give every user's devices new ids. */
const NAMESPACE = '6f1d0c52-8a3b-4c7e-9d45-2b7a91e3c608';
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** A device that is named by a UUID keeps it. Any other name gives the same version 5 UUID everywhere. */
export function deviceUuid(device: string): string {
  return UUID.test(device) ? device : v5(encodeText(device), NAMESPACE);
}
