// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
const DIVISORS = { V: 1000, I: 1000, P: 1, CE: 1000, SOC: 10, TTG: 1, H1: 1000 };

function translate(bytes) {
  const payload = {};
  for (const field of String.fromCharCode(...bytes).split('\r\n')) {
    const [label, value] = field.split('\t');
    if (label in DIVISORS) payload[label] = Number(value) / DIVISORS[label];
  }
  return { payload };
}
