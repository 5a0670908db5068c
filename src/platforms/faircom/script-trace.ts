import { parse } from 'acorn';
import { describePlace, InputError } from '../../model/diagnostic.ts';
import { formatPath, type JsonPath } from '../../model/json.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { isSamePath } from './record-path.ts';
import { constantOf, MOST_DEPTH, memberOf, objectOf, sourcesOf, type Value } from './script-values.ts';
import { ScriptWalker, TooIntricate } from './script-walker.ts';
import { type FieldType, PAYLOAD_FIELD } from './settings.ts';

export interface Write {
  path: JsonPath;
  /** Set when the value is exactly what stood there before the script ran. */
  from?: JsonPath;
  sources: JsonPath[];
  type: FieldType;
}

/** What a script does to a record, as far as its text shows. */
export interface Trace {
  writes: Write[];
  /** The given places, as text, that no longer hold their value. */
  vacated: Set<string>;
  /** Why the trace may be incomplete. */
  doubt?: string;
}

export interface Place {
  path: JsonPath;
  type: FieldType;
}

/** Objects that share their members can spell out more places than any row has. */
const MOST_WRITES = 10_000;

/** Throws an `InputError` for a script that does not compile. */
export function traceScript(code: string, places: readonly Place[]): Trace {
  const variables = new Map([['record', recordOf(places)]]);
  try {
    new ScriptWalker().visit(parseScript(code), { variables });
    return readTrace(variables.get('record') as Value, places, code);
  } catch (error) {
    if (!(error instanceof TooIntricate || error instanceof RangeError)) throw error;
    return { writes: [], vacated: new Set(), doubt: 'it is too intricate to follow' };
  }
}

function parseScript(code: string): ReturnType<typeof parse> {
  if (code.length > LIMITS.scriptBytes) throw new InputError(LIMIT_MESSAGES.script);
  try {
    return parse(code, { ecmaVersion: 'latest' });
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos: number };
    throw new InputError(`${message.replace(/ \(\d+:\d+\)$/, '')} at ${describePlace(code, pos)}.`);
  }
}

function recordOf(places: readonly Place[]): Value {
  const record: Value = { ...objectOf(new Map()), origin: [] };
  for (const { path, type } of [{ path: [PAYLOAD_FIELD], type: 'json' as const }, ...places]) {
    let value = record;
    for (const key of path) {
      // `memberOf` would take it for an array's length.
      if (key === 'length' && !value.members?.has(key)) {
        value.members = new Map(value.members).set(key, { origin: [...(value.origin ?? []), key], sources: [] });
      }
      value = Object.assign(memberOf(value, constantOf(key)), { guessed: false });
    }
    value.type = type;
  }
  return record;
}

function readTrace(record: Value, places: readonly Place[], code: string): Trace {
  const known = new Set(places.map(({ path }) => formatPath(path)));
  const trace: Trace = { writes: [], vacated: new Set(known) };
  const doubtful: string[] = [];
  const above = new Set<Value>();

  const read = (value: Value, path: JsonPath, inDoubt: boolean): void => {
    if (trace.writes.length > MOST_WRITES) throw new TooIntricate();
    if (above.has(value) || value.routine) return;
    const { origin, blindAt } = value;
    if (blindAt !== undefined)
      trace.doubt = `at ${describePlace(code, blindAt)} it works out a property's name as it runs`;
    const isUntouched = ([key, member]: [string | number, Value]): boolean =>
      member.guessed === true && origin !== undefined && isSamePath(member.origin ?? [], [...origin, key]);
    const members =
      path.length > MOST_DEPTH && !origin ? [] : [...(value.members ?? [])].filter((entry) => !isUntouched(entry));

    if (origin && isSamePath(origin, path)) {
      trace.vacated.delete(formatPath(path));
      if (inDoubt) doubtful.push(formatPath(path));
    } else if (path.length > 0 && (members.length === 0 || (origin && known.has(formatPath(origin))))) {
      const isEmptyPayload = isSamePath(path, [PAYLOAD_FIELD]) && value.members;
      if (!isEmptyPayload)
        trace.writes.push({ path, from: origin, sources: sourcesOf([value]), type: value.type ?? 'json' });
    }
    above.add(value);
    for (const [key, member] of members) read(member, [...path, key], inDoubt || value.doubtful?.has(key) === true);
    above.delete(value);
  };
  read(record, [], false);

  // A value that is deleted under a condition, and turns up elsewhere, is moved whenever it is there.
  const copied = new Set(trace.writes.map(({ from }) => from && formatPath(from)));
  for (const place of doubtful) if (copied.has(place)) trace.vacated.add(place);
  return trace;
}
