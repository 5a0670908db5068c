import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { guestScripts } from './vite.guest-plugin.ts';

export default defineConfig({
  // Relative URLs let any static host serve the app under any path.
  base: './',
  plugins: [guestScripts(), react()],
  worker: { format: 'es', plugins: () => [guestScripts()] },
  build: { outDir: 'dist/app', target: 'es2023', chunkSizeWarningLimit: 4500, reportCompressedSize: false },
});
