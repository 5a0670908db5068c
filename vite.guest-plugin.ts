import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';

const SUFFIX = '?guest';

/** `import code from './runtime.ts?guest'` gives that module, bundled, as script text for the sandbox. */
export function guestScripts(): Plugin {
  return {
    name: 'guest-scripts',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return undefined;
      const bundle = await rolldown({ input: id.slice(0, -SUFFIX.length), platform: 'browser' });
      const { output } = await bundle.generate({ format: 'iife', minify: true, strict: true });
      for (const file of await bundle.watchFiles) this.addWatchFile(file);
      await bundle.close();
      return { code: `export default ${JSON.stringify(output[0].code)};`, moduleType: 'js' };
    },
  };
}
