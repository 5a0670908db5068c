// 16 bytes: id(4) unix time(4) flags(1) battery(1) pressure(4) humidity x100(2). ES5, for otto.
function unsigned(bytes, from, to) {
  var value = 0;
  var at = from;
  while (at < to) value = value * 256 + bytes[at++];
  return value;
}

// biome-ignore lint/correctness/noUnusedVariables: the host calls it
function translate(bytes) {
  return {
    device_id: dataSourceId,
    device_datetime: new Date(unsigned(bytes, 4, 8) * 1000).toISOString(),
    payload: {
      device_name: unsigned(bytes, 0, 4).toString(16),
      alarm: (bytes[8] & 1) !== 0,
      battery: bytes[9],
      pressure: unsigned(bytes, 10, 14) / 1000,
      humidity: unsigned(bytes, 14, 16) / 100,
    },
  };
}
