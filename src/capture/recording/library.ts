import { v4 as uuid } from 'uuid';
import { InputError } from '../../model/diagnostic.ts';
import { loadSummaries, loadSummary, removeStored, storeSummary } from './database.ts';
import { openChannel, type RecordingStatus, tryLock } from './sharing.ts';
import { IN_USE, localWriter } from './writer.ts';

/** Another tab may be about to undo a deletion, or to save the project that refers to a new recording. */
const UNUSED_GRACE_MS = 60 * 60 * 1000;

export function newRecordingId(): string {
  return uuid();
}

/** Undefined until something is recorded. */
export async function recordingStatus(id: string): Promise<RecordingStatus | undefined> {
  return localWriter(id)?.status ?? loadSummary(id);
}

/** Reports about twice a second while any tab records to it. Returns the function that stops this. */
export function watchRecording(id: string, onStatus: (status: RecordingStatus) => void): () => void {
  return openChannel(id, (notice) => {
    if (notice.type === 'status') onStatus(notice.status);
  }).close;
}

/** False if another tab holds the lock, and then the work is not done. */
async function whileLocked(id: string, work: () => Promise<void>): Promise<boolean> {
  const unlock = await tryLock(id);
  if (unlock) await work().finally(unlock);
  return unlock !== undefined;
}

export async function deleteRecording(id: string): Promise<void> {
  await localWriter(id)?.discard();
  if (!(await whileLocked(id, () => removeStored(id)))) throw new InputError(IN_USE);
}

/** Deletes each recording that an earlier call, an hour ago or more, also found unused. */
export async function cleanUpRecordings(idsInUse: ReadonlySet<string>, now = Date.now()): Promise<void> {
  for (const { id } of await loadSummaries()) {
    await whileLocked(id, async () => {
      // Read again under the lock, since a writer may have been at it meanwhile.
      const summary = await loadSummary(id);
      if (!summary) return;
      const unusedSince = idsInUse.has(id) ? undefined : (summary.unusedSince ?? now);
      if (unusedSince !== undefined && now - unusedSince >= UNUSED_GRACE_MS) await removeStored(id);
      // The mark can wait for the next clean-up if storage is too full to take it.
      else if (unusedSince !== summary.unusedSince) await storeSummary({ ...summary, unusedSince }).catch(() => {});
    });
  }
}
