import { PAST_A_TIE, type Signing } from '../../capture/readings.ts';
import { countOf } from '../../model/text.ts';
import {
  type Call,
  type Dialect,
  type FieldCode,
  floatCode,
  type Helper,
  type ScriptParts,
  writePattern,
  writePlaces,
  writeSigned,
} from './dialect.ts';
import type { Plan } from './plan.ts';
import { writeScaling } from './scaling.ts';
import { hexDigits, hexLiteral, MOST_EXACT_BYTES } from './shape.ts';

const LOW_BYTES = 4;

// Bitwise operators work on 32 bits, so these use arithmetic wherever a field can be wider.
const HELPERS: Record<string, Helper> = {
  unsigned: {
    code: `// The bytes at these offsets, highest first.
function unsigned(offsets) {
  var bits = 0;
  for (var i = 0; i < offsets.length; i++) {
    bits = bits * 256 + incomingMsg[offsets[i]];
  }
  return bits;
}`,
  },
  bitRange: {
    code: `function bitRange(bits, lowest, count) {
  return Math.floor(bits / Math.pow(2, lowest)) % Math.pow(2, count);
}`,
  },
  signed: {
    code: `// Two's complement.
function signed(bits, width) {
  var sign = Math.pow(2, width - 1);
  return bits < sign ? bits : bits - 2 * sign;
}`,
  },
  signMagnitude: {
    code: `// The top bit is the sign.
function signMagnitude(bits, width) {
  var sign = Math.pow(2, width - 1);
  return bits < sign ? bits : sign - bits;
}`,
  },
  hex: {
    code: `function hex(offsets) {
  return offsets.map(function (at) {
    return (256 + incomingMsg[at]).toString(16).slice(1);
  }).join("");
}`,
  },
  digits: {
    code: `// high * 2^32 + low as text, since a number would round it.
function digits(high, low) {
  if (high < 0) return "-" + digits(-high - 1, 0x100000000 - low);
  var rest = (high % 1e6) * 0x100000000 + low;
  var millions = Math.floor(high / 1e6) * 0x100000000 + Math.floor(rest / 1e6);
  return millions ? millions + String(1e6 + (rest % 1e6)).slice(1) : String(rest);
}`,
  },
  signMagnitudeDigits: {
    needs: ['digits'],
    code: `// The top bit of high is the sign.
function signMagnitudeDigits(high, low, highWidth) {
  var sign = Math.pow(2, highWidth - 1);
  var magnitude = digits(high % sign, low);
  return high < sign || magnitude === "0" ? magnitude : "-" + magnitude;
}`,
  },
  exact: {
    code: `// translate() turns this into a JSON number with every digit.
function exact(text) {
  return { "": text.replace(/^0+(?=\\d)/, "") };
}`,
  },
  asFloat32: {
    needs: ['rounded'],
    code: `// With the fewest digits that name it.
function asFloat32(bits) {
  var exponent = (bits >>> 23) & 0xFF;
  if (exponent === 0xFF) return NaN;
  var steps = (bits & 0x7FFFFF) + (exponent ? 0x800000 : 0);
  var step = (bits >>> 31 ? -1 : 1) * Math.pow(2, Math.max(exponent, 1) - 150);
  for (var count = 1; count < 9; count++) {
    var miss = rounded(steps * step, count) / step - steps;
    // Below a power of two, floats lie twice as close.
    miss = miss < 0 && steps === 0x800000 ? -2 * miss : Math.abs(miss);
    if (miss < 0.5 || (miss === 0.5 && steps % 2 === 0)) break;
  }
  return rounded(steps * step, count);
}`,
  },
  asFloat64: {
    code: `function asFloat64(high, low) {
  var exponent = (high >>> 20) & 0x7FF;
  if (exponent === 0x7FF) return NaN;
  var steps = ((high & 0xFFFFF) + (exponent ? 0x100000 : 0)) * 0x100000000 + low;
  return (high >>> 31 ? -steps : steps) * Math.pow(2, Math.max(exponent, 1) - 1075);
}`,
  },
  rounded: {
    code: `// The factor makes a tie round up in every engine.
function rounded(number, count) {
  return Number((number * ${PAST_A_TIE}).toPrecision(count));
}`,
  },
};

const isWide = ({ places }: Plan): boolean => places.length > MOST_EXACT_BYTES;

function halves({ places }: Plan, call: Call): [high: string, low: string] {
  const read = (part: number[]): string => call('unsigned', writePlaces(part));
  return [read(places.slice(0, -LOW_BYTES)), read(places.slice(-LOW_BYTES))];
}

function scaled({ scaling }: Plan, raw: string): string {
  return scaling ? writeScaling(raw, scaling) : raw;
}

/** The value of an integer that is held as decimal text. */
function fromDigits(plan: Plan, digits: string, call: Call): string {
  return isWide(plan) && !plan.scaling ? call('exact', digits) : scaled(plan, `Number(${digits})`);
}

function integer(plan: Plan, signing: Signing, call: Call): string {
  if (!isWide(plan)) return scaled(plan, writeSigned(writePattern(plan, call), plan.width, signing, call));
  const [high, low] = halves(plan, call);
  const highWidth = plan.width - LOW_BYTES * 8;
  const digits =
    signing === 'sign-magnitude'
      ? call('signMagnitudeDigits', high, low, highWidth)
      : call('digits', writeSigned(high, highWidth, signing, call), low);
  return fromDigits(plan, digits, call);
}

function field(plan: Plan, call: Call): FieldCode {
  const { type } = plan.field;
  const hex = (): string => call('hex', writePlaces(plan.places));
  switch (type) {
    case 'flag':
      return { result: `${writePattern(plan, call)} !== 0` };
    case 'hex':
    case 'id':
      return { result: hex() };
    case 'float': {
      const raw = isWide(plan) ? call('asFloat64', ...halves(plan, call)) : call('asFloat32', writePattern(plan, call));
      return floatCode(plan, raw, 'isFinite(value)', call);
    }
    case 'bcd': {
      const value = isWide(plan) ? hex() : `${writePattern(plan, call)}.toString(16)`;
      return { value, isValid: '/^\\d+$/.test(value)', result: fromDigits(plan, 'value', call) };
    }
    default:
      return { result: integer(plan, type, call) };
  }
}

function isNotMarker(plan: Plan, marker: bigint, call: Call): string {
  if (isWide(plan)) return `${call('hex', writePlaces(plan.places))} !== "${hexDigits(marker, plan.width)}"`;
  return `${writePattern(plan, call)} !== ${hexLiteral(marker, plan.width)}`;
}

function script({ needed, deviceId, statements, usesValue, names, helpers }: ScriptParts): string {
  const payload = names.includes('__proto__') ? 'Object.create(null)' : '{}';
  // No field has an empty name, and a quote inside text is escaped, so nothing else matches.
  const unquote = helpers.includes('exact') ? '.replace(/\\{"":"(-?\\d+)"\\}/g, "$1")' : '';
  return `function translate() {
  var payload = ${payload};
${[...(usesValue ? ['var value;'] : []), ...statements].map((line) => `  ${line}\n`).join('')}\
  return JSON.stringify({
    device_id: getMfrId(),
    device_datetime: new Date().toISOString(),
    payload: payload,
    raw_data: toHexString(incomingMsg)
  })${unquote};
}

function isValid() {
  if (incomingMsg.length < ${needed}) {
    errMsg = "Too short: ${countOf(needed, 'byte')} needed, " + incomingMsg.length + " came.";
    return false;
  }
  return true;
}

function getMfrId() {
  return ${deviceId};
}
`;
}

/** ES5, which has neither BigInt nor typed arrays. */
export const JAVASCRIPT: Dialect = {
  comment: '//',
  indent: '  ',
  endOfStatement: ';',
  helpers: HELPERS,
  openIf: (condition) => `if (${condition}) {`,
  isNotMarker,
  field,
  script,
};
