/** Storing the whole app must not compete with the first result and the editor. */
const DELAY_MS = 3000;

/** See `vite.config.ts` for what the service worker does. Without it the app still works, online. */
export function startOfflineSupport(): void {
  if (import.meta.env.PROD) setTimeout(() => navigator.serviceWorker?.register('./sw.js').catch(() => {}), DELAY_MS);
}
