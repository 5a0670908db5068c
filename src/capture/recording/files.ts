import { InputError } from '../../model/diagnostic.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { PAGE_BYTES } from './backlog.ts';
import { CAPTURE_HEADER, isCaptureFile, readCaptureFile } from './capture-file.ts';
import { loadPages, type Page } from './database.ts';
import { deleteRecording, newRecordingId, recordingStatus } from './library.ts';
import type { RecordingStatus } from './sharing.ts';
import { localWriter, openWriter } from './writer.ts';

async function* chunksOf(file: Blob, onProgress?: (fraction: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += PAGE_BYTES) {
    onProgress?.(at / file.size);
    yield new Uint8Array(await file.slice(at, at + PAGE_BYTES).arrayBuffer());
  }
}

async function* asEvents(chunks: AsyncIterable<Uint8Array>, time: number): AsyncGenerator<CaptureEvent[]> {
  for await (const bytes of chunks) yield [{ kind: 'bytes', time, bytes }];
}

/**
 * Makes a new recording of a file: of a capture file's events, or else of its bytes as they are, with the kind `file`.
 * Nothing is left behind if it fails.
 */
export async function importRecording(file: File, onProgress?: (fraction: number) => void): Promise<RecordingStatus> {
  if (file.size > LIMITS.importBytes) throw new InputError(LIMIT_MESSAGES.import);
  if (file.size === 0) throw new InputError(`${file.name} is empty.`);
  const isCapture = isCaptureFile(new Uint8Array(await file.slice(0, CAPTURE_HEADER.length).arrayBuffer()));
  const chunks = chunksOf(file, onProgress);
  const id = newRecordingId();
  const writer = await openWriter(id, { kind: isCapture ? 'stream' : 'file', name: file.name });
  try {
    for await (const events of isCapture ? readCaptureFile(chunks) : asEvents(chunks, file.lastModified)) {
      for (const event of events) writer.append(event);
      await writer.drained();
    }
  } catch (error) {
    await writer.close();
    await deleteRecording(id);
    throw error;
  }
  await writer.close();
  return writer.status;
}

/** The recording as it stands now, as a capture file. It includes what this tab could not store. */
export async function exportRecording(id: string): Promise<Blob> {
  const unstored = localWriter(id)?.unstoredPages() ?? [];
  const size = unstored.at(-1)?.end ?? (await recordingStatus(id))?.size ?? 0;
  const parts = [new Blob([CAPTURE_HEADER])];
  let offset = 0;
  const take = (pages: Page[]): void => {
    const unread: BlobPart[] = [];
    for (const { start, end, blocks } of pages) {
      if (start > offset || end <= offset) continue;
      unread.push(blocks.slice(offset - start));
      offset = end;
    }
    // As Blobs, so that a day's recording never sits in the page's memory.
    parts.push(new Blob(unread));
  };
  for (let before = -1; before < offset && offset < size; ) {
    before = offset;
    take(await loadPages(id, offset));
  }
  take(unstored);
  return new Blob(parts, { type: 'application/octet-stream' });
}
