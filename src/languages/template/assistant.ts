import type { Assistant, Completion, Completions, Cursor, Hover, SignatureHelp } from '../../model/assistant.ts';
import type { Range } from '../../model/diagnostic.ts';
import { byteStringToText } from '../../model/text.ts';
import type { Direction } from '../common/assist/contract.ts';
import { phrases, toCompletions } from '../common/assist/entry.ts';
import { layoutCompletions, layoutHover } from '../common/assist/layout.ts';
import { describeSample } from '../common/assist/sample.ts';
import { FUNCTIONS, type FunctionName, isFunctionName, signatureOf } from './functions.ts';
import { memberNames, memberShape, rootShape, type Shape, UNKNOWN } from './shapes.ts';
import { insideOf } from './syntax/constants.ts';
import { parse } from './syntax/parser.ts';
import { NAME_PART, scan, type Tag, type Token } from './syntax/scanner.ts';
import { type Binding, findBinding, type Scope, walk } from './walk.ts';

const IS_NAME = new RegExp(`^(?!\\d)${NAME_PART}+$`, 'u');
const KEYWORDS = 'if else end range with break continue define template block nil true false';
const TYPE_TITLES: Partial<Record<Shape['type'], string>> = { float: 'float64', json: '', unknown: '' };

const contains = ({ from, to }: Range, offset: number): boolean => from <= offset && offset <= to;

function describeShape({ type, sample }: Shape): string {
  return [TYPE_TITLES[type] ?? type, sample === undefined ? '' : describeSample(sample)].join(' ').trim();
}

/** The tag around the cursor. Tokens serve here, since what is being typed rarely parses. */
function tagAt({ source, offset }: Cursor): Tag | undefined {
  const isAround = (tag: Tag): boolean => tag.from + 2 <= offset && offset <= tag.to - (tag.fault ? 0 : 2);
  return scan(source).find((piece): piece is Tag => piece.kind === 'tag' && isAround(piece));
}

function scopeAt(direction: Direction, { source, offset, context }: Cursor, tag: Tag): Scope {
  const dot = rootShape(direction, context);
  let found: Scope = { dot, variables: { name: '$', shape: dot } };
  walk(parse(source), dot, {
    pipeline({ from }, scope): void {
      if (from >= tag.from && from <= offset) found = scope;
    },
  });
  return found;
}

/** What the names that lead up to a field token stand for. */
function receiverOf(tokens: Token[], at: number, scope: Scope): Shape {
  const previous = tokens[at - 1];
  if (!previous || previous.to !== tokens[at]?.from) return scope.dot;
  if (previous.kind === 'variable') return findBinding(scope.variables, previous.text)?.shape ?? UNKNOWN;
  if (previous.kind === 'field') return memberShape(receiverOf(tokens, at - 1, scope), previous.text.slice(1));
  return previous.text === ')' ? UNKNOWN : scope.dot;
}

function variableCompletions(innermost: Binding): Completion[] {
  const items = new Map<string, Completion>();
  for (let binding: Binding | undefined = innermost; binding; binding = binding.outer) {
    const { name, shape } = binding;
    if (!items.has(name)) items.set(name, { label: name, kind: 'variable', detail: describeShape(shape) });
  }
  return [...items.values()];
}

function fieldCompletions(receiver: Shape): Completion[] {
  return memberNames(receiver)
    .filter((name) => IS_NAME.test(name))
    .map((label) => {
      const shape = memberShape(receiver, label);
      return { label, kind: 'field', detail: describeShape(shape), documentation: shape.documentation };
    });
}

/** Inside quotes: a time layout, a defined template's name, or a key for `index`. */
function completeString(source: string, tokens: Token[], at: number, scope: Scope): Completions | undefined {
  const { text, ...range } = insideOf(source, tokens[at] as Token);
  const previous = tokens[at - 1];
  if (previous?.text === 'fmtTimestamp') return layoutCompletions({ text, ...range });
  let names: string[] = [];
  if (previous?.text === 'template') names = [...parse(source).definitions.keys()].map(byteStringToText);
  else if (previous?.kind === 'field' && tokens.some((token) => token.text === 'index')) {
    names = memberNames(memberShape(receiverOf(tokens, at - 1, scope), previous.text.slice(1)));
  }
  return { range, items: names.map((label) => ({ label, kind: 'field', insert: JSON.stringify(label).slice(1, -1) })) };
}

function complete(direction: Direction, cursor: Cursor): Completions | undefined {
  const tag = tagAt(cursor);
  if (!tag) return undefined;
  const { source, offset } = cursor;
  const scope = scopeAt(direction, cursor, tag);
  const at = tag.tokens.findIndex((token) => token.from < offset && offset <= token.to);
  const token = tag.tokens[at];
  if (token?.kind === 'string') return completeString(source, tag.tokens, at, scope);
  if (token?.kind === 'field') {
    return {
      range: { from: token.from + 1, to: token.to },
      items: fieldCompletions(receiverOf(tag.tokens, at, scope)),
    };
  }
  const { from, to } = token?.kind === 'word' || token?.kind === 'variable' ? token : { from: offset, to: offset };
  const variables = variableCompletions(scope.variables);
  if (token?.kind === 'variable') return { range: { from, to }, items: variables };
  const functions = (Object.keys(FUNCTIONS) as FunctionName[]).map(
    (label): Completion => ({
      label,
      kind: 'function',
      detail: signatureOf(label),
      documentation: FUNCTIONS[label].documentation,
    }),
  );
  const fields = fieldCompletions(scope.dot).map((item) => ({ ...item, insert: `.${item.label}` }));
  return {
    range: { from, to },
    items: [...fields, ...variables, ...functions, ...toCompletions(phrases(KEYWORDS, {}))],
  };
}

function hover(direction: Direction, { source, offset, context }: Cursor): Hover | undefined {
  let found: Hover | undefined;
  const offer = ({ from, to }: Range, signature: string, documentation?: string): void => {
    if (contains({ from, to }, offset)) found = { range: { from, to }, signature: signature.trim(), documentation };
  };
  walk(parse(source), rootShape(direction, context), {
    variable: (use, binding) => offer(use, `${use.name} ${describeShape(binding?.shape ?? UNKNOWN)}`),
    step(step, receiver): void {
      const shape = memberShape(receiver, step.name);
      offer(step, `.${step.name} ${describeShape(shape)}`, shape.documentation);
    },
    call({ name, command: { head, args } }): void {
      offer(head, signatureOf(name), FUNCTIONS[name].documentation);
      const [layout] = args;
      if (name !== 'fmtTimestamp' || layout?.kind !== 'string' || !contains(layout, offset)) return;
      found = layoutHover(insideOf(source, layout));
    },
  });
  return found;
}

function signature(cursor: Cursor): SignatureHelp | undefined {
  const { offset } = cursor;
  // The operands of each command that is open at the cursor, innermost last.
  const open: Token[][] = [[]];
  let end = 0;
  for (const token of tagAt(cursor)?.tokens.filter(({ from }) => from < offset) ?? []) {
    const operands = open.at(-1) as Token[];
    if (token.text === ')' && open.length > 1) open.pop();
    else if (token.text === '|') operands.length = 0;
    else if (operands.length > 0 ? token.from > end : isFunctionName(token.text)) operands.push(token);
    if (token.text === '(') open.push([]);
    end = token.to;
  }
  const [head, ...args] = open.at(-1) as Token[];
  if (!head || !isFunctionName(head.text)) return undefined;
  const { parameters, documentation } = FUNCTIONS[head.text];
  const active = Math.min(args.length - (offset > end ? 0 : 1), parameters.length - 1);
  return { label: signatureOf(head.text), parameters, activeParameter: Math.max(0, active), documentation };
}

function definition({ source, offset }: Cursor): Range | undefined {
  const template = parse(source);
  let found: Range | undefined;
  walk(template, UNKNOWN, {
    variable(use, binding): void {
      if (contains(use, offset)) found = binding?.declaration;
    },
    invocation({ target }): void {
      if (contains(target, offset)) found = template.definitions.get(target.name)?.name;
    },
  });
  return found && { from: found.from, to: found.to };
}

function assistantFor(direction: Direction): Assistant {
  return {
    complete: (cursor) => complete(direction, cursor),
    hover: (cursor) => hover(direction, cursor),
    signature,
    definition,
  };
}

export const templateAssistant = assistantFor('inbound');
export const templateCommandAssistant = assistantFor('command');
