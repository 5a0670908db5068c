import type { Gateway } from '../../../model/context.ts';
import { InputError } from '../../../model/diagnostic.ts';

/** The report is put together as text, since an unpatched anko of today cannot marshal a map literal. */
export const GATEWAY_CHECK_SOURCE = `# Gateway check. It answers any message with a report that tells which anko the gateway runs, and how
# its helpers read bytes. The expressions in translate() differ between the generations on purpose.
json = import("encoding/json")
time = import("time")

incomingMsg = nil
dataSourceId = ""
errMsg = ""

func isValid() {
	return true
}

func getMfrId() {
	return dataSourceId
}

func pair() {
	return 1, 2
}

func translate() {
	b = toByteSlice("") + [1, 2, 3, 4, 171]
	var first, second = pair()
	marshaled, mapErr = json.Marshal({"a": 1})

	answers = "check1"
	answers += " shift=" + toString(1 << 8 | 2)
	answers += " bytes=" + toString(b[0] * 256 + b[1])
	answers += " logic=" + toString(true && 5)
	answers += " split=" + toString(kindOf(first) == "int64")
	answers += " int=" + toString(readIntFromBytes(b[0:2]))
	answers += " uint32=" + toString(readUint32FromBytes(b[0:4]))
	answers += " high=" + toString(readIntFromBytes(b[4:5]))
	answers += " hex=" + toHexString(b[4:5])
	answers += " maps=" + toString(mapErr == nil) + " end"

	id, err = json.Marshal(dataSourceId)
	now = time.Now().UTC().Format("2006-01-02T15:04:05.999Z07:00")
	return '{"device_id":' + toString(id) + ',"device_datetime":"' + now + '","payload":{"gateway_check":"' + answers + '"}}'
}
`;

/** The answers are one string, so that they can be found however the report around them is shown. */
const ANSWERS = /check1((?:\s+\w+=[\w-]+)+)\s+end/g;
const QUESTIONS = ['shift', 'bytes', 'logic', 'split', 'int', 'uint32', 'high', 'hex', 'maps'] as const;
type Answers = Record<(typeof QUESTIONS)[number], string>;

const GENERATIONS: Readonly<Record<string, Gateway['ankoGeneration']>> = {
  '258 258 true true': 'current',
  '1024 0 5 false': '2018',
};
const BYTE_ORDERS = [
  { byteOrder: 'big', int: '258', uint32: '16909060' },
  { byteOrder: 'little', int: '513', uint32: '67305985' },
] as const;

function readAnswers(pasted: string): Answers {
  const found = new Set(Array.from(pasted.matchAll(ANSWERS), ([, pairs = '']) => pairs.trim().replace(/\s+/g, ' ')));
  if (found.size > 1)
    throw new InputError("These reports disagree. Paste only the newest one from the project's gateway.");
  const [pairs = ''] = found;
  const answers = Object.fromEntries(pairs.split(' ').map((pair) => pair.split('=')));
  if (QUESTIONS.every((question) => question in answers)) return answers;
  throw new InputError(
    'This is not a whole report of the gateway check. Its payload has a field gateway_check, whose text runs from "check1" to "end".',
  );
}

/** An anko from between the two generations stays `unknown`. Throws an `InputError`. */
export function readGatewayCheck(pastedReport: string): Gateway {
  const { shift, bytes, logic, split, int } = readAnswers(pastedReport);
  const order = BYTE_ORDERS.find((other) => other.int === int);
  if (!order)
    throw new InputError(`This gateway's readIntFromBytes reads 01 02 as ${int}, which is neither byte order.`);
  return {
    ankoGeneration: GENERATIONS[`${shift} ${bytes} ${logic} ${split}`] ?? 'unknown',
    byteOrder: order.byteOrder,
  };
}

/** Where the gateway does something that no setting makes the preview do. Throws as `readGatewayCheck` does. */
export function gatewaySurprises(pastedReport: string): string[] {
  const { int, uint32, high, hex, maps } = readAnswers(pastedReport);
  return [
    readGatewayCheck(pastedReport).ankoGeneration === 'unknown' &&
      'Its anko answers partly as that of 2018 and partly as that of today, so every difference is still reported.',
    !BYTE_ORDERS.some((order) => order.int === int && order.uint32 === uint32) &&
      `Its readUint32FromBytes reads 01 02 03 04 as ${uint32}, in another byte order than its readIntFromBytes.`,
    high !== '171' && `Its readIntFromBytes reads the byte ab as ${high}. The preview reads 171.`,
    hex !== 'ab' && `Its toHexString writes ${hex} where the preview writes ab.`,
    maps !== 'true' &&
      'Its json.Marshal fails on a map literal, unlike the preview. Write maps as map[string]interface{…}.',
  ].filter((surprise) => surprise !== false);
}
