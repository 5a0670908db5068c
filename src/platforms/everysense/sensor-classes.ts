/** The classes of the plugin's own example, each with the words of a field's name that suggest it. */
const CLASSES: [name: string, words: RegExp][] = [
  ['AirTemperature', /^(?:(?:air|ambient|room) )?temp(?:erature)?(?: |$)/],
  ['AirHygrometer', /^(?:(?:air|rel|relative) )?(?:hum|humidity|rh)(?: |$)/],
  ['BarometricPressure', /^(?:baro|barometer|barometric|air pressure|pressure hpa)(?: |$)/],
  ['Illuminance', /^(?:illuminance|lux|light lux)(?: |$)/],
  ['Accelerometer', /^(?:acc|accel|acceleration|accelerometer)(?: |$)/],
  ['AngularVelocity', /^(?:gyro|gyroscope|angular velocity)(?: |$)/],
  ['EarthMagnetometer', /^(?:magnetometer|compass)(?: |$)/],
  ['EnvironmentalSound', /^(?:sound|noise)(?: |$)/],
  ['Location', /^(?:location|gps)$/],
  ['MotionActivity', /^(?:motion|activity)$/],
  ['Switch', /^(?:switch|relay)(?: \d+)?$/],
  ['UV_Figure', /^uv(?: index)?$/],
];

export const DATA_CLASSES = CLASSES.map(([name]) => name);

/** Only a name that spells its unit gets one. A guess would label Fahrenheit as Celsius. */
const UNITS: [unit: string, words: RegExp][] = [
  ['degree Celsius', /\btemp(?:erature)? c$|\b(?:celsius|degc|deg c)$/],
  ['degree Fahrenheit', /\btemp(?:erature)? f$|\b(?:fahrenheit|degf|deg f)$/],
  ['%RH', /\b(?:rh|relative humidity|hum(?:idity)? (?:pct|percent))$/],
  ['%', / (?:pct|percent)$/],
  ['hPa', /\bhpa$/],
  ['lx', /\b(?:lux|lx)$/],
  ['ppm', /\bppm$/],
  ['dBm', /\bdbm$/],
  ['mV', / mv$/],
];

function firstMatch(table: [string, RegExp][], key: string): string | null {
  const words = key
    .replace(/([a-z]{2})([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')
    .trim();
  return table.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

export function proposeDataClass(key: string): string | null {
  return firstMatch(CLASSES, key);
}

export function proposeUnit(key: string): string | null {
  return firstMatch(UNITS, key);
}
