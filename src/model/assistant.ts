import type { TranslatorContext } from './context.ts';
import type { Range } from './diagnostic.ts';

export interface Completion {
  label: string;
  kind: 'function' | 'variable' | 'constant' | 'field' | 'module' | 'keyword' | 'snippet';
  /** A signature or a type, shown beside the label. */
  detail?: string;
  /** Plain text. */
  documentation?: string;
  /** Defaults to the label. In a snippet, `$1` and `$0` are tab stops. */
  insert?: string;
}

export interface Completions {
  /** The text that a completion replaces. */
  range: Range;
  items: Completion[];
}

export interface Hover {
  range: Range;
  /** Shown as code. */
  signature?: string;
  /** Plain text. */
  documentation?: string;
}

export interface SignatureHelp {
  /** Contains each of the parameters. */
  label: string;
  parameters: string[];
  activeParameter: number;
  documentation?: string;
}

export interface Cursor {
  source: string;
  offset: number;
  context: TranslatorContext;
}

/** What an editor asks of a language. It is apart from `Language`, so that running never loads it. */
export interface Assistant {
  complete(cursor: Cursor): Completions | undefined;
  hover(cursor: Cursor): Hover | undefined;
  signature?(cursor: Cursor): SignatureHelp | undefined;
  definition?(cursor: Cursor): Range | undefined;
}
