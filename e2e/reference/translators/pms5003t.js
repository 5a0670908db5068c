// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
const NAMES = ['raw01', 'raw25', 'raw10', 'pm01', 'pm25', 'pm10', 'n0_3', 'n0_5', 'n1_0', 'n2_5', 'temp', 'rhum'];
const DIVISORS = [1, 1, 1, 1, 1, 1, 100, 100, 100, 100, 10, 10];

function translate(bytes) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return { payload: Object.fromEntries(NAMES.map((name, at) => [name, view.getInt16(4 + at * 2) / DIVISORS[at]])) };
}
