import { InputError, messageOf } from '../../model/diagnostic.ts';
import type { DecoderField } from '../../project/decoder.ts';
import { ANKO } from './anko.ts';
import type { Call, Dialect, FieldCode } from './dialect.ts';
import { JAVASCRIPT } from './javascript.ts';
import { checkNaming, type Plan, planField } from './plan.ts';
import { describeBytes, SETTINGS_OF } from './shape.ts';

const DIALECTS = { anko: ANKO, javascript: JAVASCRIPT };

export type DecoderLanguage = keyof typeof DIALECTS;

function planAll(fields: readonly DecoderField[]): Plan[] {
  return fields.map((field, index) => {
    try {
      checkNaming(field, fields.slice(0, index));
      return planField(field);
    } catch (error) {
      throw new InputError(`Field ${index + 1}, ${JSON.stringify(field.name)}: ${messageOf(error)}`);
    }
  });
}

function statementsOf(plan: Plan, { value, isValid, result }: FieldCode, dialect: Dialect, call: Call): string[] {
  const { field, marker } = plan;
  const { comment, indent, endOfStatement: end } = dialect;
  const onlyIf = (condition: string | undefined, lines: string[]): string[] =>
    condition === undefined ? lines : [dialect.openIf(condition), ...lines.map((line) => indent + line), '}'];
  // Without control characters, a JSON string is one in both languages.
  const store = onlyIf(isValid, [`payload[${JSON.stringify(field.name)}] = ${result}${end}`]);
  const unit = SETTINGS_OF[field.type].scaling && field.unit !== '' ? `, in ${field.unit}` : '';
  return [
    `${comment} ${describeBytes(field)}${unit}`,
    ...onlyIf(
      marker === undefined ? undefined : dialect.isNotMarker(plan, marker, call),
      value === undefined ? store : [`value = ${value}${end}`, ...store],
    ),
  ];
}

/** A translator that reads these fields, with only the helpers that they need. Throws an `InputError`. */
export function generateDecoder(fields: readonly DecoderField[], language: DecoderLanguage): string {
  const dialect = DIALECTS[language];
  const used = new Set<string>();
  const call: Call = (helper, ...values) => {
    for (const name of [helper, ...(dialect.helpers[helper]?.needs ?? [])]) used.add(name);
    return `${helper}(${values.join(', ')})`;
  };
  const coded = planAll(fields).map((plan) => ({ plan, code: dialect.field(plan, call) }));
  const id = coded.find(({ plan }) => plan.field.type === 'id');
  const statements = coded.flatMap((each) => (each === id ? [] : statementsOf(each.plan, each.code, dialect, call)));
  const helpers = Object.entries(dialect.helpers).filter(([name]) => used.has(name));
  const main = dialect.script({
    needed: Math.max(1, ...fields.map(({ at, size }) => at + size)),
    deviceId: id?.code.result ?? 'dataSourceId',
    statements,
    usesValue: coded.some(({ code }) => code.value !== undefined),
    names: fields.map(({ name }) => name),
    helpers: helpers.map(([name]) => name),
  });
  return [main, ...helpers.map(([, { code }]) => `${code}\n`)].join('\n');
}
