import { v5 } from 'uuid';
import { encodeText } from '../../model/text.ts';
import { MOST_REMEMBERED } from './fields.ts';

/** Changing this would give every user's devices new ids. */
const NAMESPACE = '6f1d0c52-8a3b-4c7e-9d45-2b7a91e3c608';
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** A device that is named by a UUID keeps it. Any other name gives the same version 5 UUID everywhere. */
export function deviceUuid(device: string): string {
  return UUID.test(device) ? device : v5(encodeText(device), NAMESPACE);
}

/** Derives each device's id once rather than for each of its reports. */
export function remembering(derive: (device: string) => string): (device: string) => string {
  const known = new Map<string, string>();
  return (device) => {
    let id = known.get(device);
    if (id === undefined) {
      id = derive(device);
      if (known.size < MOST_REMEMBERED) known.set(device, id);
    }
    return id;
  };
}
