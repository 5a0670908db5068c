/** A translator whose input is a line of JSON for each payload. */
export function jsonTranslator(lines: string[], platforms: object = {}) {
  const source =
    'function translate(bytes) { return \'{"device_id":"dev1","payload":\' + String.fromCharCode(...bytes) + "}"; }';
  return { name: 'Boiler', type: 'javascript', source, input: { notation: 'raw', text: lines.join('\n') }, platforms };
}
