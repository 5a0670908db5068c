import type { Assistant, Completions, Cursor, Hover, SignatureHelp } from '../../../model/assistant.ts';
import type { Range } from '../../../model/diagnostic.ts';
import { type Entry, toCompletions } from './entry.ts';
import { describeSample } from './sample.ts';
import { type Dialect, literalOf, ScriptView } from './script-view.ts';

const IDENTIFIER = /^[\p{L}_$][\p{L}\d_$]*$/u;
/** Searched for in the blanks and comments between the last word and the cursor. */
const OPEN_COMMENT = /(?:#|\/\/)[^\n]*$|\/\*(?![\s\S]*\*\/)/;
const MOST_COMMENT_LOOKBACK = 2000;

function completeString(view: ScriptView, at: number, offset: number): Completions | undefined {
  const word = view.words[at];
  const literal = word && literalOf(word);
  if (!literal || offset > literal.to) return undefined;
  const members = view.ownerOfString(at, '[')?.members?.();
  if (!members) return view.ownerOfString(at, '(')?.completeLiteral?.(literal);
  const items = toCompletions(members)
    .filter(({ kind }) => kind === 'field')
    .map((item) => ({ ...item, insert: item.label.replace(/["'\\]/g, '\\$&').replaceAll('\n', '\\n') }));
  return { range: { from: literal.from, to: literal.to }, items };
}

function complete(dialect: Dialect, cursor: Cursor): Completions | undefined {
  const { source, offset } = cursor;
  const view = new ScriptView(dialect, cursor);
  const at = view.before(offset);
  const word = view.words[at];
  const touched = word && word.to >= offset ? word : undefined;
  if (touched?.kind === 'string') return completeString(view, at, offset);
  if (touched?.kind === 'number') return undefined;
  if (OPEN_COMMENT.test(source.slice(Math.max(word?.to ?? 0, offset - MOST_COMMENT_LOOKBACK), offset)))
    return undefined;

  const typed = touched && IDENTIFIER.test(touched.text) ? touched : undefined;
  const range = { from: typed?.from ?? offset, to: typed?.to ?? offset };
  const previous = typed ? at - 1 : at;
  if (view.kindAt(previous) === '.') {
    const members = view.entryAt(previous - 1)?.members?.();
    return members && { range, items: toCompletions(members).filter(({ label }) => IDENTIFIER.test(label)) };
  }
  const names = [...view.namesAt(offset)].filter(([, { definition }]) => definition?.from !== range.from);
  return { range, items: toCompletions(new Map([...dialect.phrases, ...names])) };
}

/** The word under the pointer, or else the one that ends at the cursor. */
function pointedAt(view: ScriptView, offset: number): number | undefined {
  return [view.before(offset + 1), view.before(offset)].find((at) => {
    const word = view.words[at];
    return word && word.to >= offset && /^(name|string|number)$/.test(word.kind);
  });
}

function entryHover(name: string, range: Range, entry: Entry | undefined): Hover | undefined {
  if (!entry) return undefined;
  const { detail, parameters, sample } = entry.held?.() ?? entry;
  const { documentation } = entry;
  const described =
    sample === undefined ? `${name}${detail ? `: ${detail}` : ''}` : `${name} = ${describeSample(sample)}`;
  return { range, signature: parameters ? detail : described, documentation };
}

function numberHover(text: string, range: Range): Hover | undefined {
  if (!/^(0x[\da-f]{1,16}|0b[01]{1,64}|[1-9]\d{1,19})$/i.test(text)) return undefined;
  const value = BigInt(text);
  return { range, signature: `${value} = 0x${value.toString(16).toUpperCase()} = 0b${value.toString(2)}` };
}

function hover(view: ScriptView, offset: number): Hover | undefined {
  const at = pointedAt(view, offset) ?? -1;
  const word = view.words[at];
  if (!word) return undefined;
  const range = { from: word.from, to: word.to };
  if (word.kind === 'number') return numberHover(word.text, range);
  if (word.kind === 'name') return entryHover(word.text, range, view.entryAt(at));
  const literal = literalOf(word);
  return (
    entryHover(word.text, range, view.ownerOfString(at, '[')?.members?.().get(literal.text)) ??
    view.ownerOfString(at, '(')?.hoverLiteral?.(literal) ??
    view.entryAt(at)?.hoverLiteral?.(literal)
  );
}

function signature(view: ScriptView, offset: number): SignatureHelp | undefined {
  const at = view.before(offset);
  let opener = view.openAfter(at);
  while (opener >= 0 && view.kindAt(opener) !== '{' && !(view.kindAt(opener) === '(' && view.follows(opener))) {
    opener = view.openerOf(opener);
  }
  const callee = view.kindAt(opener) === '(' ? view.entryAt(opener - 1) : undefined;
  if (!callee?.parameters || !callee.detail) return undefined;
  const { detail, parameters, documentation } = callee;
  const given = view.within(opener, at, ',').length;
  const activeParameter = parameters.at(-1)?.includes('...') ? Math.min(given, parameters.length - 1) : given;
  return { label: detail, parameters, activeParameter, documentation };
}

/** The assistant of a language whose scripts are made of names, members, subscripts and calls. */
export function scriptAssistant(dialect: Dialect): Required<Assistant> {
  return {
    complete: (cursor) => complete(dialect, cursor),
    hover: (cursor) => hover(new ScriptView(dialect, cursor), cursor.offset),
    signature: (cursor) => signature(new ScriptView(dialect, cursor), cursor.offset),
    definition(cursor): Range | undefined {
      const view = new ScriptView(dialect, cursor);
      return view.entryAt(pointedAt(view, cursor.offset) ?? -1)?.definition;
    },
  };
}
