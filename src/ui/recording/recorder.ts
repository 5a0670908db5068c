/** Where the live source's events go. */
import { create } from 'zustand';
import { holdsUnstored, openWriter, type RecordingWriter } from '../../capture/recording/writer.ts';
import type { CaptureEvent } from '../../model/frame.ts';

/** The recording that is growing. */
export const useRecorder = create<{ id?: string }>(() => ({}));

/** Besides the current one, a cleared recording is written for as long as it can be had back, so it has no hole. */
const writers = new Map<string, RecordingWriter>();

export async function startRecording(id: string): Promise<void> {
  writers.set(id, await openWriter(id));
  useRecorder.setState({ id });
  // Otherwise the browser may evict a day's capture when the disk runs low.
  void navigator.storage?.persist();
}

export function record(event: CaptureEvent): void {
  for (const writer of writers.values()) writer.append(event);
}

/** Does nothing unless `from` is growing. `from` goes on being written until `stopWriting`. */
export async function moveRecorder(from: string, to: string): Promise<void> {
  const isAtFrom = (): boolean => useRecorder.getState().id === from;
  if (!isAtFrom()) return;
  writers.set(to, writers.get(to) ?? (await openWriter(to)));
  if (isAtFrom()) useRecorder.setState({ id: to });
  else await stopWriting(to);
}

export async function stopWriting(id: string): Promise<void> {
  const writer = writers.get(id);
  writers.delete(id);
  await writer?.close();
}

export async function stopRecording(): Promise<void> {
  useRecorder.setState({ id: undefined });
  await Promise.all([...writers.keys()].map(stopWriting));
}

addEventListener('beforeunload', (event) => {
  for (const writer of writers.values()) void writer.flush();
  if (holdsUnstored()) event.preventDefault();
});
