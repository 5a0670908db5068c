import { type Device, findDevice } from '../../model/context.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isTimestamp } from '../../model/time.ts';

const UNIQUE_ID = /^[a-z0-9:_-]+$/;
const MEMBERS = new Set(
  'device_id device_name device_datetime payload raw_data seq heartbeat type id created_at company_id'.split(' '),
);

function warning(code: string, message: string): Diagnostic {
  return { severity: 'warning', code, message };
}

/** A report may also carry the database id, which a CSV translator puts there after its own look-up. */
export function lookUpDevice(devices: readonly Device[], key: string): Device | undefined {
  return findDevice(devices, key) ?? devices.find(({ id }) => id !== '' && id === key);
}

function checkDevice(key: unknown, devices: readonly Device[]): Diagnostic | undefined {
  if (typeof key !== 'string' || key === '') {
    return warning('no-device', 'The report has no device_id string, so EdgeIQ cannot tell whose it is.');
  }
  const device = lookUpDevice(devices, key);
  if (!device && devices.length > 0) {
    return warning('unknown-device', `No device in the project's list has the name or unique id "${key}".`);
  }
  const uniqueId = device ? device.uniqueId : key;
  if (uniqueId === '' || UNIQUE_ID.test(uniqueId)) return undefined;
  const consequence = device ? '' : ' EdgeIQ finds the device only if this is its name.';
  return warning(
    'unique-id',
    `"${uniqueId}" cannot be a unique id, which has only a-z, 0-9, "-", ":" and "_".${consequence}`,
  );
}

/** Runs on every frame, so it takes the report as `JSON.parse` gives it. */
export function checkReport(report: Record<string, unknown>, devices: readonly Device[]): Diagnostic[] {
  const { device_id: id, device_name: name, device_datetime: time, payload } = report;
  const deviceProblem = checkDevice(id || name, devices);
  const problems = deviceProblem ? [deviceProblem] : [];
  if (typeof payload !== 'object' || payload === null || Array.isArray(payload)) {
    problems.push(warning('no-payload', 'The report has no payload object, which is where EdgeIQ keeps the values.'));
  } else {
    for (const key in report) {
      if (MEMBERS.has(key)) continue;
      const message = `${JSON.stringify(key)} is no member of an EdgeIQ report, and the other platforms do not get it. Move it into payload.`;
      problems.push(warning('outside-payload', message));
      break;
    }
  }
  if (time !== undefined && (typeof time !== 'string' || !isTimestamp(time))) {
    const message =
      'device_datetime is not an RFC 3339 time such as 2026-03-01T12:00:00Z. The other platforms get the arrival time.';
    problems.push(warning('bad-time', message));
  }
  return problems;
}
