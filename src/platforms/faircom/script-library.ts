import {
  calculated,
  constantOf,
  deepCopy,
  isNumeric,
  isText,
  listOf,
  membersOf,
  nothing,
  objectOf,
  type Value,
} from './script-values.ts';
import type { FieldType } from './settings.ts';

const RESULT_TYPES: [RegExp, FieldType][] = [
  [
    /^(Math\.(round|floor|ceil|trunc|sign)|Date\.(now|parse|UTC))$|(^|\.)(parseInt|indexOf|charCodeAt|getTime)$/,
    'bigint',
  ],
  [/^(Math\.\w+|Number|(Number\.)?parseFloat)$/, 'float'],
  [/^(Boolean|isNaN|isFinite)$|\.(is[A-Z]\w+|includes|test|startsWith|endsWith|some|every|hasOwn\w*)$/, 'bit'],
  [/^String$|\.(to\w*(String|Case)|toFixed|toPrecision|trim\w*|join|pad\w+|replace\w*|substr\w*|charAt)$/, 'varchar'],
];

/** The result of calling a function of JavaScript's own, such as `Math.round` or `.toFixed`. */
export function libraryCall(name: string, receiver: Value, values: Value[]): Value {
  const [first = nothing()] = values;
  const known = first.members ? membersOf(first) : undefined;
  if (name === 'JSON.stringify') return { ...calculated('lvarchar', first), encodes: deepCopy(first) };
  if (name === 'JSON.parse' && first.encodes) return deepCopy(first.encodes);
  if (name === 'JSON.parse' && known?.length) return first;
  if (known && name === 'Object.keys') return listOf(keysOf(first), true);
  if (known && name === 'Object.entries') {
    const entries = known.map(([key, member]) => listOf([constantOf(key), member]));
    return listOf(entries, true);
  }
  if (typeof receiver.constant === 'string') {
    if (name.endsWith('.toLowerCase')) return constantOf(receiver.constant.toLowerCase());
    if (name.endsWith('.toUpperCase')) return constantOf(receiver.constant.toUpperCase());
  }
  if (/\.(push|unshift|splice|pop|shift|sort|reverse|fill)$/.test(name)) {
    const changed = { origin: undefined, items: undefined, members: undefined, guessed: false };
    Object.assign(receiver, calculated('json', receiver, ...values), changed);
  }
  const type = RESULT_TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? 'json';
  return calculated(type, receiver, ...values);
}

export function keysOf(object: Value): Value[] {
  return membersOf(object).map(([key]) => constantOf(key));
}

/** What `{...object}` leaves once some keys are taken out. */
export function restOf(object: Value, taken: readonly Value[]): Value {
  return objectOf(new Map(membersOf(object).filter(([key]) => !taken.some(({ constant }) => constant === key))));
}

export function operate(operator: string, left: Value, right: Value): Value {
  if (operator === '+') {
    const joins = isText(left.type) || isText(right.type);
    if (joins && left.constant !== undefined && right.constant !== undefined) {
      return constantOf(`${left.constant}${right.constant}`);
    }
    const adds = isNumeric(left.type) && isNumeric(right.type);
    return calculated(joins ? 'varchar' : adds ? 'float' : 'json', left, right);
  }
  if (operator === 'typeof') return calculated('varchar', left);
  if (/^([&|^~]|<<|>>>?)$/.test(operator)) return calculated('bigint', left, right);
  return calculated(/^([-*/%]|\*\*)$/.test(operator) ? 'float' : 'bit', left, right);
}
