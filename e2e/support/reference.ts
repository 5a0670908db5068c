import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** The vendors' pages and the public captures are not ours to ship, so they lie beside the checkout. */
export function referencePath(path: string): string {
  return resolve(process.env.REFERENCE_DIR ?? '../shared', path);
}

export function readReference(path: string): string {
  return readFileSync(referencePath(path), 'utf8');
}
