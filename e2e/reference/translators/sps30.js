// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
const NAMES = ['pm01', 'pm25', 'pm04', 'pm10', 'n0_5', 'n1_0', 'n2_5', 'n4_0', 'n10_0', 'diam'];

function translate(bytes) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return { payload: Object.fromEntries(NAMES.map((name, at) => [name, view.getFloat32(4 + at * 4)])) };
}
