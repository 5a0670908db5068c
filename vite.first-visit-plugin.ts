import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import type { Plugin } from 'vite';

/** What loads before the first result. Compressing the rest would add seconds to the build, and megabytes to the package. */
const BEFORE_FIRST_RESULT = /^assets\/(index|worker|ffi|emscripten-module)[-.]/;

const SPAWN = 'src/engine/spawn.ts';

/** Starts the engine's worker ahead of the main script, and writes the Brotli files that the connector serves. */
export function firstVisit(): Plugin {
  return {
    name: 'first-visit',
    apply: 'build',
    buildStart() {
      // As an entry it gets a chunk of its own. A chunk group would do so too, but splits the main script into dozens.
      this.emitFile({ type: 'chunk', id: SPAWN, preserveSignature: 'allow-extension' });
    },
    transformIndexHtml(_html, { bundle = {} }) {
      const file = Object.values(bundle).find(
        (chunk) => chunk.type === 'chunk' && chunk.moduleIds.some((id) => id.endsWith(SPAWN)),
      )?.fileName;
      return [{ tag: 'script', attrs: { type: 'module', async: true, src: `./${file}` }, injectTo: 'head' }];
    },
    async writeBundle({ dir = '' }, bundle) {
      const paths = Object.keys(bundle)
        .filter((file) => BEFORE_FIRST_RESULT.test(file))
        .map((file) => join(dir, file));
      await Promise.all(
        paths.map(async (path) => writeFile(`${path}.br`, await promisify(brotliCompress)(await readFile(path)))),
      );
    },
  };
}
