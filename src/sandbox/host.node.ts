import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { LIMITS } from '../model/limits.ts';

let compiled: WebAssembly.Module | undefined;

/** At once: while Node waits for an asynchronous compile it also waits for the optimiser, and reads no input. */
export async function compileQuickJs(): Promise<WebAssembly.Module> {
  const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  compiled ??= new WebAssembly.Module(readFileSync(path));
  return compiled;
}

export function imageName(key: string): string {
  return `${crc32(key).toString(16)}.image`;
}

/** The memory of an instance with this key, if the build saved one beside the program. */
export function readImage(key: string): Uint8Array | undefined {
  const url = new URL(imageName(key), import.meta.url);
  return existsSync(url) ? readFileSync(url) : undefined;
}

const callAction = new Script('action()');
let scope: { action?: () => void } | undefined;

/**
 * Runs the action under Node's watchdog thread, which can end a built-in that the sandbox cannot
 * interrupt. False means that it did, and that no `catch` or `finally` in the action ran. Starting the
 * thread costs more than a message does, so callers put many messages into one action.
 */
export function runTerminable(_task: string, action: () => void, limitMs: number = LIMITS.terminateMs): boolean {
  scope ??= createContext();
  scope.action = action;
  try {
    callAction.runInContext(scope, { timeout: limitMs, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
