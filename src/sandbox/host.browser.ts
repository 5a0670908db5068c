import url from '@jitl/quickjs-wasmfile-release-sync/wasm?url';

/** Not `compileStreaming`, which refuses a static host that sends no WASM content type. */
export async function compileQuickJs(): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A worker cannot end its own work. The page terminates the whole worker instead: see `engine/client.ts`. */
export function runTerminable(action: () => void): boolean {
  action();
  return true;
}
