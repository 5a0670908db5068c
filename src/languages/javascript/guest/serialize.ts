import { formatPath } from '../../../model/json.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../../model/limits.ts';

/** A value that JSON would turn into null, or leave out. */
interface Loss {
  what: string;
  path: (string | number)[];
}

export interface LossyText {
  text: string;
  message: string;
}

const { stringify } = JSON;
const { isArray } = Array;
const { getPrototypeOf, keys, values, prototype: plainPrototype } = Object;
const TOO_DEEP = 'too deep';
const BIGINT_MARK = '\0bigint ';
const MARKED_BIGINT = /"\\u0000bigint (-?\d+)"/g;

let sawBigInt = false;

/** What the script's own `JSON.stringify` calls lost during the current message. */
export const lossyTexts: LossyText[] = [];

function findLoss(value: unknown, depth: number): Loss | undefined {
  const type = typeof value;
  if (type === 'number') return Number.isFinite(value) ? undefined : { what: String(value), path: [] };
  if (type === 'string' || type === 'boolean' || value === null) return undefined;
  if (type === 'object') return findLossWithin(value as Record<string, unknown>, depth);
  if (type !== 'bigint') return { what: value === undefined ? 'undefined' : `a ${type}`, path: [] };
  sawBigInt = true;
  return undefined;
}

function findLossWithin(object: Record<string, unknown>, depth: number): Loss | undefined {
  if (depth > LIMITS.jsonDepth) return { what: TOO_DEEP, path: [] };
  const isList = isArray(object);
  if (!isList && getPrototypeOf(object) !== plainPrototype) {
    if (object instanceof Date && Number.isNaN(+object)) return { what: 'an invalid Date', path: [] };
    if (object instanceof Map || object instanceof Set || object instanceof Promise || object instanceof ArrayBuffer) {
      return { what: `a value of type ${object.constructor.name}`, path: [] };
    }
  }
  if (typeof object.toJSON === 'function') return findLoss(object.toJSON(), depth + 1);

  const members = isList ? (object as unknown as unknown[]) : values(object);
  for (let at = 0, count = members.length; at < count; at++) {
    const member = members[at];
    // Most members pass here, without the cost of a call.
    if (typeof member === 'number' ? member - member === 0 : typeof member === 'string') continue;
    if (member === true || member === false || member === null) continue;
    const loss = (typeof member === 'object' ? findLossWithin : findLoss)(member as typeof object, depth + 1);
    if (loss) {
      loss.path.unshift(isList ? at : (keys(object)[at] as string));
      return loss;
    }
  }
  return undefined;
}

function describeLoss({ what, path }: Loss): string {
  if (what === TOO_DEEP) return `${LIMIT_MESSAGES.depth} Does an object contain itself?`;
  return `${formatPath(path) || 'The result'} is ${what}, which JSON cannot hold.`;
}

/** JSON text of a returned object, with every digit of its BigInts. Gives the loss instead if there is one. */
export function serialize(value: unknown): string | { message: string } {
  sawBigInt = false;
  const loss = findLoss(value, 1);
  if (loss) return { message: describeLoss(loss) };
  if (!sawBigInt) return stringify(value);
  const marked = stringify(value, (_key, member) => (typeof member === 'bigint' ? BIGINT_MARK + member : member));
  return marked.replace(MARKED_BIGINT, '$1');
}

type Replacer = (this: unknown, key: string, value: unknown) => unknown;

/**
 * Most scripts call `JSON.stringify` themselves, and by the time they return the loss cannot be seen.
 * It still gives the standard text, since that text may only be meant for a log.
 */
export function watchStringify(): void {
  const watched = (value: unknown, replacer?: Replacer, space?: number): string => {
    let loss: Loss | undefined;
    const checkReplaced: Replacer = function (key, member) {
      const replaced = replacer?.call(this, key, member);
      if (typeof replaced === 'number' && !Number.isFinite(replaced)) loss ??= { what: String(replaced), path: [key] };
      return replaced;
    };
    const replaces = typeof replacer === 'function';
    const text = stringify(value, replaces ? checkReplaced : replacer, space);
    if (text === undefined) return text;
    if (!replaces) loss = findLoss(value, 1);
    if (loss) lossyTexts.push({ text, message: describeLoss(loss) });
    return text;
  };
  JSON.stringify = watched as typeof JSON.stringify;
}
