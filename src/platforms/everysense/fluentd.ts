import { InputError } from '../../model/diagnostic.ts';
import { LIMITS } from '../../model/limits.ts';

/** A `<name argument>` section of a fluentd configuration. */
export interface Section {
  name: string;
  argument: string;
  line: number;
  /** Values as written, quotes and all. */
  parameters: Map<string, string>;
  children: Section[];
}

/** Ruby that fluentd runs as it loads the file, such as `"#{ENV['NAME']}"`. */
class Embedded {
  constructor(readonly text: string) {}
}

export function fromEnvironment(name: string): Embedded {
  return new Embedded(`"#{ENV['${name}']}"`);
}

const ESCAPES = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
]);

/** Errors name only the line, since its text could be a password. */
export function parseConfig(text: string): Section[] {
  const root: Section = { name: '', argument: '', line: 0, parameters: new Map(), children: [] };
  const open: Section[] = [];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const content = written.trim();
    const parent = open.at(-1) ?? root;
    const [, slash, name, argument = ''] = /^<(\/?)(\w+)(\s[^>]*)?>\s*(?:#.*)?$/.exec(content) ?? [];
    if (name === undefined) {
      const [, key, value = ''] = /^([^\s#]+)\s*(.*)$/s.exec(content) ?? [];
      if (key !== undefined) parent.parameters.set(key, value);
    } else if (!slash) {
      const section: Section = { name, argument: argument.trim(), line, parameters: new Map(), children: [] };
      parent.children.push(section);
      if (open.push(section) > LIMITS.jsonDepth)
        throw new InputError(`Line ${line}: sections nest deeper than ${LIMITS.jsonDepth}.`);
    } else if (open.pop()?.name !== name) {
      const cause = parent === root ? 'no section is open' : `<${parent.name}> of line ${parent.line} is still open`;
      throw new InputError(`Line ${line} closes </${name}>, but ${cause}.`);
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) throw new InputError(`<${unclosed.name}> of line ${unclosed.line} is never closed.`);
  return root.children;
}

export function readParameter(section: Section, key: string): string | Embedded | undefined {
  const written = section.parameters.get(key);
  if (written === undefined) return undefined;
  if (!/^["']/.test(written)) return written.replace(/(?:^|\s)#.*$/s, '').trim();
  const [, double, single] = /^"((?:[^"\\]|\\.)*)"|^'((?:[^'\\]|\\.)*)'/s.exec(written) ?? [];
  if (single !== undefined) return single.replace(/\\(['\\])/g, '$1');
  if (double === undefined)
    throw new InputError(`${key} in <${section.name}> of line ${section.line} has no closing quote.`);
  if (double.replace(/\\./gs, ' ').includes('#{')) return new Embedded(written);
  return double.replace(/\\(.)/gs, (_, sign: string) => ESCAPES.get(sign) ?? sign);
}

export type Parameters = Record<string, string | number | boolean | Embedded | undefined>;

/** `#` is escaped too, so that a name from a payload can never become Ruby code. */
function writeValue(value: string | number | boolean | Embedded): string {
  if (value instanceof Embedded) return value.text;
  if (typeof value !== 'string' || /^\w[\w.:/@+-]*$/.test(value)) return String(value);
  let escaped = value.replace(/["\\#]/g, '\\$&');
  for (const [letter, sign] of ESCAPES) escaped = escaped.replaceAll(sign, `\\${letter}`);
  return `"${escaped}"`;
}

/** `head` is the name and any argument. `children` are the lines of the sections inside. */
export function writeSection(head: string, parameters: Parameters, children: readonly string[] = []): string[] {
  const lines = Object.entries(parameters).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} ${writeValue(value)}`,
  );
  return [`<${head}>`, ...[...lines, ...children].map((line) => `  ${line}`), `</${head.split(' ')[0]}>`];
}

/** Whether a `<match>` or `<filter>` pattern takes a tag, as far as `*`, a closing `**` and `{a,b}` go. */
export function takesTag(patterns: string, tag: string): boolean {
  const parts = tag.split('.');
  const takesPart = (wanted: string, part: string | undefined): boolean =>
    part !== undefined &&
    (wanted === '*' ||
      wanted
        .replace(/^\{|\}$/g, '')
        .split(',')
        .includes(part));
  return patterns.split(' ').some((pattern) => {
    const wanted = pattern.split('.');
    const isOpen = wanted.at(-1) === '**';
    if (isOpen) wanted.pop();
    return (isOpen || wanted.length === parts.length) && wanted.every((each, at) => takesPart(each, parts[at]));
  });
}
