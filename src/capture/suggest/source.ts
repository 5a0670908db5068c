import { concatBytes } from '../../model/bytes.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import { encodeText } from '../../model/text.ts';
import { createInputReader } from '../notations/reader.ts';
import { followRecording } from '../recording/follow.ts';
import { activeRecordingId } from '../recording/ids.ts';
import { recordingStatus } from '../recording/library.ts';
import type { InputSettings } from '../settings.ts';
import { SUGGESTION_BYTES, type Suggestion, suggest } from './index.ts';

/** No notation takes more than this many characters for a byte. */
const WRITTEN_BYTES = SUGGESTION_BYTES * 8;
/** How far into a capture the latest connection is looked for. */
const SEARCHED_BYTES = 16 * 1024 * 1024;
const MIN_CONNECTION_BYTES = 64;

const sizeOf = (event: CaptureEvent): number => (event.kind === 'gap' ? 0 : event.bytes.length);

/** As messages where it has some, and else as a stream, which shows the start of a dump that does not end here. */
function readWritten(written: Uint8Array, { notation, skipLines }: InputSettings): CaptureEvent[] {
  const events: CaptureEvent[] = [];
  for (const framed of [false, true]) {
    if (events.some(sizeOf)) break;
    const reader = createInputReader({ notation, framed, skipLines, time: 0 }, (event) => events.push(event));
    try {
      reader.push(written.subarray(0, WRITTEN_BYTES));
      if (written.length < WRITTEN_BYTES) reader.end();
    } catch (error) {
      // The bytes before a fault are still a sample, and the fault is shown where the input is read.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return events;
}

async function* storedEvents(id: string): AsyncGenerator<CaptureEvent> {
  for await (const events of followRecording(id, new AbortController().signal)) {
    if (events.length === 0) return;
    yield* events;
  }
}

/** Earlier connections are often tries at the wrong baud rate. */
async function latestConnection(id: string): Promise<CaptureEvent[]> {
  let earlier: CaptureEvent[] = [];
  let latest: CaptureEvent[] = [];
  let size = 0;
  let searched = 0;
  for await (const event of storedEvents(id)) {
    if (event.kind === 'gap' && size >= MIN_CONNECTION_BYTES) [earlier, latest, size] = [latest, [], 0];
    else if (size < SUGGESTION_BYTES) latest.push(event);
    size += sizeOf(event);
    searched += sizeOf(event);
    if (searched > SEARCHED_BYTES) break;
  }
  return size >= MIN_CONNECTION_BYTES ? latest : [...earlier, ...latest];
}

/** Suggestions for the chosen source, whatever framing it has now. */
export async function suggestFor(input: InputSettings): Promise<Suggestion[]> {
  if (input.source === 'paste') return suggest(readWritten(encodeText(input.text), input));
  const id = activeRecordingId(input);
  if (id === undefined) return [];
  if ((await recordingStatus(id))?.kind !== 'file') return suggest(await latestConnection(id));
  const pages: Uint8Array[] = [];
  let size = 0;
  for await (const event of storedEvents(id)) {
    if (event.kind === 'bytes') pages.push(event.bytes);
    size += sizeOf(event);
    if (size >= WRITTEN_BYTES) break;
  }
  return suggest(readWritten(concatBytes(pages), input));
}
