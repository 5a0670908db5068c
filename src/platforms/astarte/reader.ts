import type { Frame } from '../../model/frame.ts';
import type { Json, JsonObject } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import { frameReader, type Reading, type ReadReport } from '../common/frame-reader.ts';
import { readFrame } from './event.ts';
import { isoTime } from './event-value.ts';
import type { FlowMessage } from './message.ts';
import { isDeviceId } from './names.ts';

/** The value goes under its interface and then under each part of its path, so no two sources share a field. */
function toReport(device: string, time: number, place: string, value: Json): ReadReport {
  const [first = '', ...rest] = place.split('/', LIMITS.jsonDepth);
  const payload: JsonObject = new Map([
    [first, rest.reduceRight<Json>((inner, key) => new Map([[key, inner]]), value)],
  ]);
  return { device, timeText: isoTime(time), payload };
}

function messageReport({ key, time, data }: FlowMessage, defaultDevice: string): ReadReport {
  const [, device = '', ...place] = key.split('/');
  const namesDevice = place.length > 0 && isDeviceId(device);
  return namesDevice ? toReport(device, time, place.join('/'), data) : toReport(defaultDevice, time, key, data);
}

function readEvents(frame: Frame, defaultDevice: string): Reading {
  const reports: ReadReport[] = [];
  const passedOver = new Set<string>();
  for (const incoming of readFrame(frame)) {
    if ('otherKind' in incoming) passedOver.add(incoming.otherKind);
    else if ('message' in incoming) reports.push(messageReport(incoming.message, defaultDevice));
    else {
      const { deviceId, time, interfaceName, path, value } = incoming.event;
      reports.push(toReport(deviceId, time, interfaceName + path, value.json));
    }
  }
  if (passedOver.size === 0) return reports.length > 0 ? { reports } : { skipped: 'The frame holds no event.' };
  const message = `Flow's source block reads only incoming_data, and drops ${[...passedOver].join(', ')} (unsupported_event).`;
  if (reports.length === 0) return { skipped: message };
  return { reports, diagnostics: [{ severity: 'warning', code: 'unsupported_event', message }] };
}

export const astarteEvents = frameReader(readEvents);
