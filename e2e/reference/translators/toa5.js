// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
function translate(bytes) {
  const [time, record, , battery, ...volts] = JSON.parse(`[${String.fromCharCode(...bytes)}]`);
  const measured = volts.map((value, at) => [`volt${at + 1}`, value]).filter(([, value]) => value !== 'NAN');
  return {
    device_datetime: `${time.replace(' ', 'T')}Z`,
    payload: { record, battery, ...Object.fromEntries(measured) },
  };
}
