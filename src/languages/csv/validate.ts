import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Diagnostic, Fix, Range } from '../../model/diagnostic.ts';
import { JsonSyntaxError, parseJson } from '../../model/json-parser.ts';
import type { Literal } from '../common/assist/entry.ts';
import { spellingFixes } from '../common/assist/spelling.ts';
import { alternativeFor, propertySchema, type Schema } from './schema.ts';

const TYPE_NAMES = {
  object: 'an object',
  array: 'an array',
  string: 'text in quotes',
  integer: 'a whole number, 0 or more',
};

/** What people write for a type, where spelling alone would not find it. */
const SYNONYMS = new Map([
  ['int', 'integer'],
  ['int64', 'integer'],
  ['long', 'integer'],
  ['number', 'float'],
  ['double', 'float'],
  ['float64', 'float'],
  ['bool', 'boolean'],
  ['text', 'string'],
]);

export function rangeOf({ offset, length }: Node): Range {
  return { from: offset, to: offset + length };
}

/** Of a string. */
export function insideOf({ value, offset, length }: Node): Literal {
  return { text: value, from: offset + 1, to: offset + length - 1 };
}

export function member(object: Node, key: string): Node | undefined {
  return findNodeAtLocation(object, [key]);
}

export function replaceWith(node: Node, value: string | number): Fix {
  const insert = JSON.stringify(value);
  return { title: `Change to ${insert}`, edits: [{ ...rangeOf(node), insert }] };
}

export function optionProblem(node: Node, message: string, fix?: Fix): Diagnostic {
  // Marking only the opening bracket keeps a whole object from being underlined.
  const range = node.children ? { from: node.offset, to: node.offset + 1 } : rangeOf(node);
  return { severity: 'error', code: 'csv-options', message, range, fixes: fix && [fix] };
}

export function optionWarning(node: Node, message: string, fix?: Fix): Diagnostic {
  return { ...optionProblem(node, message, fix), severity: 'warning' };
}

/** Gives the options' syntax tree if the text is JSON, and adds each departure from the schema. */
export function validateOptions(source: string, schema: Schema, problems: Diagnostic[]): Node | undefined {
  try {
    parseJson(source);
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    problems.push(syntaxProblem(source, error));
    return undefined;
  }
  const root = parseTree(source) as Node;
  validate(root, schema, 'The options', problems);
  return root;
}

function syntaxProblem(source: string, { reason, offset }: JsonSyntaxError): Diagnostic {
  const comma = source.slice(0, offset).trimEnd().length - 1;
  const trailing = source[comma] === ',' && /[\]}]/.test(source.charAt(offset));
  return {
    severity: 'error',
    code: 'syntax',
    message: `The options are not valid JSON: ${reason}`,
    range: { from: offset, to: Math.min(offset + 1, source.length) },
    fixes: trailing ? [{ title: 'Remove the comma', edits: [{ from: comma, to: comma + 1, insert: '' }] }] : undefined,
  };
}

function validate(node: Node, alternatives: Schema, title: string, problems: Diagnostic[]): void {
  const schema = alternativeFor(alternatives, node.type);
  const { type = 'object', items, minimum = 0 } = schema;
  if (type === 'integer' ? !Number.isInteger(node.value) || node.value < minimum : node.type !== type) {
    problems.push(optionProblem(node, `${title} must be ${TYPE_NAMES[type]}.`, retype(node, type)));
  } else if (schema.enum && !schema.enum.includes(node.value)) {
    const meant = SYNONYMS.get(node.value.toLowerCase());
    const message = `${title} must be one of ${schema.enum.join(', ')}.`;
    problems.push(optionProblem(node, message, meant ? replaceWith(node, meant) : respell(node, schema.enum)));
  } else if (items) {
    for (const item of node.children ?? []) validate(item, items, 'Each entry', problems);
  } else if (type === 'object') {
    validateMembers(node, schema, problems);
  }
}

function respell(node: Node, candidates: readonly string[]): Fix | undefined {
  const { text, ...range } = insideOf(node);
  return spellingFixes(text, range, candidates)[0];
}

function retype(node: Node, type: Schema['type']): Fix | undefined {
  if (type === 'string' && node.type === 'number') return replaceWith(node, String(node.value));
  return type === 'integer' && /^\d+$/.test(node.value) ? replaceWith(node, Number(node.value)) : undefined;
}

function validateMembers(object: Node, schema: Schema, problems: Diagnostic[]): void {
  const seen = new Set<string>();
  for (const property of object.children ?? []) {
    const [key, value] = property.children as [Node, Node];
    const known = propertySchema(schema, key.value);
    if (seen.has(key.value)) problems.push(optionProblem(key, `"${key.value}" stands twice in this object.`));
    else if (known) validate(value, known, key.value, problems);
    else {
      const message = `EdgeIQ documents no option "${key.value}". It is exported, but the preview ignores it.`;
      problems.push(optionWarning(key, message, respell(key, Object.keys(schema.properties ?? {}))));
    }
    seen.add(key.value);
  }
  for (const key of schema.required ?? []) {
    if (seen.has(key)) continue;
    problems.push(optionProblem(object, `${key} is required. ${propertySchema(schema, key)?.description}`));
  }
}
