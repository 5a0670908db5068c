import { PAST_A_TIE } from '../../capture/readings.ts';
import { countOf } from '../../model/text.ts';
import {
  type Call,
  type Dialect,
  type FieldCode,
  floatCode,
  type Helper,
  type ScriptParts,
  writePattern,
  writeSigned,
} from './dialect.ts';
import type { Plan } from './plan.ts';
import { writeScaling } from './scaling.ts';
import { hexLiteral } from './shape.ts';

const SIGN_BIT = 1n << 63n;
const PACKAGES = ['fmt', 'math', 'strconv'];

// These read the bytes themselves, since the byte order of the gateway's own helpers is not published.
const HELPERS: Record<string, Helper> = {
  unsigned: {
    code: `# The bytes at these offsets, highest first.
func unsigned(offsets) {
	var bits = 0
	for at in offsets {
		bits = (bits << 8) | toInt(incomingMsg[at])
	}
	return bits
}`,
  },
  bitRange: {
    code: `func bitRange(bits, lowest, count) {
	return (bits >> lowest) & ((1 << count) - 1)
}`,
  },
  signed: {
    code: `# Two's complement.
func signed(bits, width) {
	return (bits << (64 - width)) >> (64 - width)
}`,
  },
  signMagnitude: {
    code: `# The top bit is the sign.
func signMagnitude(bits, width) {
	var magnitude = bits & ((1 << (width - 1)) - 1)
	return magnitude == bits ? magnitude : 0 - magnitude
}`,
  },
  asUint64: {
    needs: ['strconv'],
    code: `# anko's own integers are signed.
func asUint64(bits) {
	return strconv.ParseUint(strconv.FormatUint(bits, 10), 10, 64)[0]
}`,
  },
  asHex: {
    needs: ['fmt'],
    code: `func asHex(bits, digits) {
	return fmt.Sprintf("%08x%08x", (bits >> 32) & 0xFFFFFFFF, bits & 0xFFFFFFFF)[16 - digits:]
}`,
  },
  bcd: {
    code: `# Gives -1 if a digit is over 9.
func bcd(bits, digits) {
	var number = 0
	for place in range(digits) {
		var digit = (bits >> (4 * (digits - 1 - place))) & 0xF
		if digit > 9 {
			return -1
		}
		number = (number * 10) + digit
	}
	return number
}`,
  },
  asFloat32: {
    needs: ['math', 'rounded'],
    code: `# With the fewest digits that name it.
func asFloat32(bits) {
	var exact = toFloat(math.Float32frombits(bits))
	for digits in [1, 2, 3, 4, 5, 6, 7, 8] {
		var short = rounded(exact, digits)
		if toInt(math.Float32bits(short)) == bits {
			return short
		}
	}
	return rounded(exact, 9)
}`,
  },
  asFloat64: {
    needs: ['math'],
    code: `func asFloat64(bits) {
	return math.Float64frombits(bits)
}`,
  },
  rounded: {
    needs: ['fmt'],
    code: `# The factor makes a tie round up.
func rounded(number, digits) {
	return toFloat(fmt.Sprintf("%.*g", digits, number * ${PAST_A_TIE}))
}`,
  },
  isFinite: {
    needs: ['math'],
    code: `func isFinite(number) {
	return !(math.IsNaN(number) || math.IsInf(number, 0))
}`,
  },
};

/** An int64 would overflow where the other readers round, so large values become floats first. */
function scaled({ scaling, width }: Plan, raw: string): string {
  if (!scaling) return raw;
  const greatest = 2 ** width * Math.abs(scaling.multiplier) + Math.abs(scaling.addend);
  return writeScaling(Number.isSafeInteger(greatest) ? raw : `toFloat(${raw})`, scaling);
}

function field(plan: Plan, call: Call): FieldCode {
  const { width } = plan;
  const { type } = plan.field;
  const pattern = writePattern(plan, call);
  switch (type) {
    case 'flag':
      return { result: `${pattern} != 0` };
    case 'hex':
    case 'id':
      return { result: call('asHex', pattern, width / 4) };
    case 'float':
      return floatCode(plan, call(`asFloat${width}`, pattern), call('isFinite', 'value'), call);
    case 'bcd':
      return {
        value: call('bcd', pattern, Math.ceil(width / 4)),
        isValid: 'value != -1',
        result: scaled(plan, 'value'),
      };
    default: {
      const isUint64 = type === 'unsigned' && width === 64;
      return { result: scaled(plan, isUint64 ? call('asUint64', pattern) : writeSigned(pattern, width, type, call)) };
    }
  }
}

function integerLiteral(pattern: bigint, width: number): string {
  if (pattern < SIGN_BIT) return hexLiteral(pattern, width);
  return pattern === SIGN_BIT ? '(1 << 63)' : String(BigInt.asIntN(64, pattern));
}

function script({ needed, deviceId, statements, usesValue, helpers }: ScriptParts): string {
  const imports = PACKAGES.filter((name) => helpers.some((helper) => HELPERS[helper]?.needs?.includes(name)));
  return `json = import("encoding/json")
time = import("time")
${imports.map((name) => `${name} = import("${name}")\n`).join('')}
incomingMsg = nil
dataSourceId = ""
errMsg = ""

func translate() {
	var payload = {}
${[...(usesValue ? ['var value = nil'] : []), ...statements].map((line) => `\t${line}\n`).join('')}\
	report, err = json.Marshal({
		"device_id": getMfrId(),
		"device_datetime": time.Now().UTC().Format("2006-01-02T15:04:05.000Z"),
		"payload": payload,
		"raw_data": toHexString(incomingMsg)
	})
	if err != nil {
		errMsg = toString(err)
	}
	return toString(report)
}

func isValid() {
	if len(incomingMsg) < ${needed} {
		errMsg = "Too short: ${countOf(needed, 'byte')} needed, " + toString(len(incomingMsg)) + " came."
		return false
	}
	return true
}

func getMfrId() {
	return ${deviceId}
}
`;
}

/** Written so that the anko of 2018 and today's give the same result. */
export const ANKO: Dialect = {
  comment: '#',
  indent: '\t',
  endOfStatement: '',
  helpers: HELPERS,
  openIf: (condition) => `if ${condition} {`,
  isNotMarker: (plan, marker, call) => `${writePattern(plan, call)} != ${integerLiteral(marker, plan.width)}`,
  field,
  script,
};
