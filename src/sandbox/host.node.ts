import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { LIMITS } from '../model/limits.ts';

export async function compileQuickJs(): Promise<WebAssembly.Module> {
  const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  return WebAssembly.compile(await readFile(path));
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
