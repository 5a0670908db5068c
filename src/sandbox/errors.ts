import type { Position } from '../model/diagnostic.ts';
import { LIMIT_MESSAGES, type LimitName } from '../model/limits.ts';

export interface StackFrame extends Position {
  /** As given to `Sandbox.evaluate`. */
  file: string;
}

/** The guest threw, or went over a limit. */
export class SandboxError extends Error {
  override name = 'SandboxError';

  constructor(
    message: string,
    /** Innermost first. Columns count code points. */
    readonly frames: StackFrame[] = [],
    /** The guest error's own name, such as `TypeError`. Empty if it threw something else. */
    readonly guestName = '',
    readonly limit?: LimitName,
  ) {
    super(message);
  }

  static overLimit(limit: LimitName, frames: StackFrame[] = []): SandboxError {
    return new SandboxError(LIMIT_MESSAGES[limit], frames, '', limit);
  }
}

export function parseStack(stack: string): StackFrame[] {
  return [...stack.matchAll(/([^\s(]+):(\d+):(\d+)\)?$/gm)].map(([, file = '', line, column]) => ({
    file,
    line: Number(line),
    column: Number(column),
  }));
}
