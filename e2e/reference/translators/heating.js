// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
const READING = /^(RegisterTemp|(?:Outside|Inside|Register) Temp): +([\d.]+)/;

function isValid() {
  return READING.test(String.fromCharCode(...incomingMsg));
}

function translate(bytes) {
  const [, name, value] = READING.exec(String.fromCharCode(...bytes));
  return { payload: { [name]: Number(value) } };
}
