import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Frame } from '../../model/frame.ts';
import { frameReader, type Reading, type ReadReport } from '../common/frame-reader.ts';
import { warning } from '../common/remarks.ts';
import { type DeviceRecord, describeBadTime, readRecords, sensorLabel, timeOf } from './record.ts';
import { formatIsoTime, fractionOf, UTC_HOST } from './ruby-time.ts';

const NO_ZONE = warning(
  'no_zone',
  'An "at" has no offset, nor a zone that Ruby knows (JST is not one). Reports read it as UTC, and the plugins as the time of their host.',
);

/** A report has one time and each key once, so a new one begins where the time changes or a name returns. */
function reportsOf(record: DeviceRecord, frame: Frame, defaultDevice: string, diagnostics: Diagnostic[]): ReadReport[] {
  const device = typeof record.farmUuid === 'string' && record.farmUuid !== '' ? record.farmUuid : defaultDevice;
  const reports: ReadReport[] = [];
  for (const [index, sensor] of record.sensors.entries()) {
    const name = sensorLabel(sensor, index);
    const at = timeOf(sensor, UTC_HOST);
    const data = new Map(sensor.data);
    if (at) data.delete('at');
    else
      diagnostics.push(
        warning('bad_time', `${describeBadTime(sensor, index)}, so its report has the arrival time.`, name),
      );
    if (at?.isLocal) diagnostics.push(NO_ZONE);
    const timeText = at
      ? formatIsoTime(at, fractionOf(String(sensor.data.get('at'))))
      : new Date(frame.time).toISOString();

    const last = reports.at(-1);
    if (last?.timeText === timeText && !last.payload.has(name)) last.payload.set(name, data);
    else reports.push({ device, timeText, payload: new Map([[name, data]]) });
  }
  return reports;
}

function read(frame: Frame, defaultDevice: string): Reading {
  const diagnostics: Diagnostic[] = [];
  const records = readRecords(frame);
  const reports = records.flatMap((record) => reportsOf(record, frame, defaultDevice, diagnostics));
  if (reports.length > 0) return { reports, diagnostics };
  if (records.length > 0)
    return { skipped: 'The record has no sensors. The filter gives nothing, and the output raises.' };
  return { skipped: 'The frame holds no record. For an empty reply the input plugin logs "Unexpected input format."' };
}

export const everysenseRecords = frameReader(read);
