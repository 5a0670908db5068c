export interface TemplateFunction {
  /** `name?` may be left out, and `name...` repeats any number of times. */
  parameters: string[];
  /** Absent when it depends on the arguments. */
  gives?: 'string' | 'bool' | 'int';
  documentation: string;
}

const UNCONFIRMED = 'EdgeIQ documents it for its template engine, but does not say that translators have it.';

const ordering = (relation: string): TemplateFunction => ({
  parameters: ['a', 'b'],
  gives: 'bool',
  documentation: `Whether a is ${relation} b. Both must be integers, floats or strings; a JSON number is a float.`,
});

const text = (documentation: string, parameters = ['values...']): TemplateFunction => ({
  parameters,
  gives: 'string',
  documentation,
});

const DECLARATIONS = {
  and: { parameters: ['first', 'others...'], documentation: 'The first empty argument, or else the last.' },
  or: {
    parameters: ['first', 'others...'],
    documentation: 'The first argument that is not empty, or else the last. 0 and false count as empty.',
  },
  not: { parameters: ['value'], gives: 'bool', documentation: 'Whether the value is empty.' },
  eq: {
    parameters: ['a', 'b', 'others...'],
    gives: 'bool',
    documentation: 'Whether a equals any other argument. A JSON number is a float, so compare it with 5.0, not 5.',
  },
  ne: { parameters: ['a', 'b'], gives: 'bool', documentation: 'Whether a differs from b.' },
  lt: ordering('less than'),
  le: ordering('at most'),
  gt: ordering('greater than'),
  ge: ordering('at least'),
  len: { parameters: ['value'], gives: 'int', documentation: 'The bytes of a string, or the items of a list or map.' },
  index: {
    parameters: ['collection', 'keys...'],
    documentation: 'Steps into lists, maps and strings. It reaches keys that a dot cannot, such as "1.3.6.1" or "a-b".',
  },
  slice: {
    parameters: ['value', 'from?', 'to?', 'capacity?'],
    documentation: 'A part of a string or list, from an index up to but not including another.',
  },
  call: {
    parameters: ['function', 'arguments...'],
    documentation: "Calls a function held in the data. A translator's data holds none.",
  },
  print: text('The values as text, with a space between two that are not strings.'),
  println: text('The values as text, with spaces between them and a line feed after.'),
  printf: text('Formats as Go\'s fmt does. A JSON number is a float: "%.0f" prints it whole.', ['format', 'values...']),
  html: text('The values as text, escaped for HTML.'),
  js: text('The values as text, escaped for JavaScript. The result is not always valid in JSON.'),
  urlquery: text('The values as text, escaped for a URL query.'),
  json_object: text(`The value as JSON, with its own quotes. A missing value is null. ${UNCONFIRMED}`, ['value']),
  timestamp: text(`The time now, in RFC 3339 and UTC, with milliseconds. ${UNCONFIRMED}`, []),
  fmtTimestamp: text(`The time now, in UTC and a Go layout such as "2006-01-02". ${UNCONFIRMED}`, ['layout']),
} satisfies Record<string, TemplateFunction>;

export type FunctionName = keyof typeof DECLARATIONS;
export const FUNCTIONS: Record<FunctionName, TemplateFunction> = DECLARATIONS;

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(FUNCTIONS, name);
}

export function signatureOf(name: FunctionName): string {
  return [name, ...FUNCTIONS[name].parameters].join(' ');
}

/** Why a call with this many arguments fails, if it does. */
export function arityFault(name: FunctionName, count: number): string | undefined {
  const { parameters } = FUNCTIONS[name];
  const least = parameters.filter((parameter) => /\w$/.test(parameter)).length;
  const most = parameters.at(-1)?.endsWith('...') ? Number.POSITIVE_INFINITY : parameters.length;
  if (count >= least && count <= most) return undefined;
  const wanted = least === most ? least : count < least ? `at least ${least}` : `at most ${most}`;
  return `Wrong number of arguments: ${name} takes ${wanted} and gets ${count}. Write it as ${signatureOf(name)}.`;
}
