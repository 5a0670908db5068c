/** A JavaScript translator that takes each line of input for a payload, digit for digit. */
export const PAYLOAD_SCRIPT = `function translate(bytes) {
  return '{"device_id":"AAECAwQFBgcICQoLDA0ODw","device_datetime":"2024-03-01T09:30:00+09:00","payload":' +
    String.fromCharCode.apply(null, bytes) + '}';
}`;

export const AWKWARD_LINES = [
  '{"t":20,"big":9223372036854775807,"zero":0,"no":false,"empty":"","nested":{"a":1},"list":[1,2],"PM2.5":12}',
  '{"t":20.5}',
].join('\n');

export function payloadTranslator(text = AWKWARD_LINES) {
  return { name: 'Boiler', type: 'javascript', source: PAYLOAD_SCRIPT, input: { notation: 'raw', text } };
}
