// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
function translate(bytes) {
  const [unit, code] = bytes;
  const word = (at) => (bytes[at] << 8) | bytes[at + 1];
  if (bytes.length === 8) return { payload: { unit, code, start: word(2), count: word(4) } };
  return { payload: { unit, code, data: bytes.slice(3, 3 + bytes[2]) } };
}
