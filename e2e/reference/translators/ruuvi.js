// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
function translate(bytes) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  const payload = { format: bytes[0] };
  const put = (name, raw, missing, scale) => {
    if (raw !== missing) payload[name] = scale(raw);
  };
  put('temperature', view.getInt16(1), -32768, (raw) => raw / 200);
  put('humidity', view.getUint16(3), 65535, (raw) => raw / 400);
  put('pressure', view.getUint16(5), 65535, (raw) => raw + 50000);
  for (const [at, axis] of [...'xyz'].entries()) put(axis, view.getInt16(7 + at * 2), -32768, (raw) => raw / 1000);
  put('battery', view.getUint16(13) >> 5, 2047, (raw) => (raw + 1600) / 1000);
  put('power', bytes[14] & 31, 31, (raw) => raw * 2 - 40);
  put('movement', bytes[15], 255, Number);
  put('sequence', view.getUint16(16), 65535, Number);
  return { payload };
}
