/** How tabs and workers share a recording: one holds its lock and writes, and tells the others on a channel. */
import type { Page, RecordingSummary } from './database.ts';

export interface RecordingStatus extends RecordingSummary {
  /** Why its newest part is not in the browser's storage, and would not outlive the tab. */
  storageProblem?: string;
}

export type Notice =
  /** A writer has taken over, and goes on from `size`. */
  | { type: 'opened'; size: number }
  /** How far the recording goes, with a page that is not stored yet: a new one, or one that was wanted. */
  | { type: 'reached'; size: number; page?: Page }
  /** Up to `time`, nothing has arrived beyond `size`. */
  | { type: 'quiet'; size: number; time: number }
  /** A follower found nothing in storage after `offset`. */
  | { type: 'wanted'; offset: number }
  | { type: 'status'; status: RecordingStatus };

export interface Channel {
  post(notice: Notice): void;
  close(): void;
}

function sharedName(id: string): string {
  return `translator-studio-recording:${id}`;
}

export function openChannel(id: string, onNotice: (notice: Notice) => void): Channel {
  const channel = new BroadcastChannel(sharedName(id));
  channel.onmessage = (event) => onNotice(event.data);
  return { post: (notice) => channel.postMessage(notice), close: () => channel.close() };
}

/** A page served over plain HTTP has no locks. Nor has it a serial port, so it only writes new recordings. */
function locks(): LockManager | undefined {
  return globalThis.navigator?.locks;
}

export type Unlock = () => Promise<void>;

/** Undefined if the lock is taken. */
export function tryLock(id: string): Promise<Unlock | undefined> {
  const manager = locks();
  if (!manager) return Promise.resolve(async () => {});
  return new Promise((resolve, reject) => {
    const released: Promise<unknown> = manager.request(sharedName(id), { ifAvailable: true }, (lock) => {
      if (!lock) return resolve(undefined);
      return new Promise<void>((release) => {
        resolve(async () => {
          release();
          await released;
        });
      });
    });
    released.catch(reject);
  });
}

export async function isLocked(id: string): Promise<boolean> {
  const state = await locks()?.query();
  return state?.held?.some((lock) => lock.name === sharedName(id)) ?? false;
}
