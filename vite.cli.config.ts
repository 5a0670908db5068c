import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { guestScripts } from './vite.guest-plugin.ts';

export default defineConfig({
  plugins: [guestScripts()],
  publicDir: false,
  // Everything else is bundled, so that users install only these.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    reportCompressedSize: false,
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
