// biome-ignore-all lint/correctness/noUnusedVariables: the host calls the entry points.
function degrees(text, hemisphere) {
  const value = Number(text);
  const angle = Math.floor(value / 100) + (value % 100) / 60;
  return 'SW'.includes(hemisphere) ? -angle : angle;
}

function translate(bytes) {
  const [name, ...fields] = String.fromCharCode(...bytes).split(',');
  if (name.endsWith('GLL'))
    return { payload: { lat: degrees(fields[0], fields[1]), lon: degrees(fields[2], fields[3]) } };
  return { payload: { feet: Number(fields[0]), metres: Number(fields[2]), fathoms: Number(fields[4]) } };
}
