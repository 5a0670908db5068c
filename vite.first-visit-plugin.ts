import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import type { Plugin } from 'vite';

/** What loads before the first result. Compressing the rest would add seconds to the build, and megabytes to the package. */
const BEFORE_FIRST_RESULT = /^assets\/(index|worker|ffi|emscripten-module)[-.]/;

/** Starts the engine's worker ahead of the main script, and writes the Brotli files that the connector serves. */
export function firstVisit(): Plugin {
  return {
    name: 'first-visit',
    apply: 'build',
    config: () => ({
      build: {
        rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'spawn', test: /engine[\\/]spawn\.ts$/ }] } } },
      },
    }),
    transformIndexHtml(_html, { bundle = {} }) {
      const file = Object.values(bundle).find(({ name }) => name === 'spawn')?.fileName;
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
