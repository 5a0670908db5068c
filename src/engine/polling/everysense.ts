import type { CaptureEvent } from '../../model/frame.ts';
import { encodeText } from '../../model/text.ts';
import { ApiError } from '../../platforms/common/api/client.ts';
import type { Send } from '../../platforms/common/api/contract.ts';
import { EverySenseFeed, type FeedOptions, type Window } from '../../platforms/everysense/api/feed.ts';
import { SOURCE_DEFAULTS } from '../../platforms/everysense/settings.ts';
import { type PollSink, pollEvery } from './loop.ts';

export { type Cursor, cursorAt } from '../../platforms/everysense/api/feed.ts';
export { everysenseApi } from '../../platforms/everysense/api/index.ts';

function eventsOf({ records, loss }: Window): CaptureEvent[] {
  const time = Date.now();
  const events = records.map((record): CaptureEvent => ({ kind: 'message', time, bytes: encodeText(record) }));
  return loss ? [...events, { kind: 'gap', time, reason: loss }] : events;
}

/** Each record is a message. It throws if the first login fails, or if the server refuses a later one. */
export async function pollEverySense(send: Send, options: FeedOptions, sink: PollSink): Promise<void> {
  const feed = new EverySenseFeed(send, options);
  const poll = async (): Promise<number | undefined> => {
    try {
      for await (const window of feed.windowsUntil(Date.now(), sink.signal)) {
        if (window.records.length > 0 || window.loss) await sink.record(eventsOf(window));
        sink.setProblem(undefined);
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError) || error.kind === 'expired') throw error;
      sink.setProblem(`${error.message} The same window will be asked for again.`);
      return error.waitSeconds;
    }
  };
  await feed.logIn();
  sink.setProblem(undefined);
  try {
    await pollEvery(Math.max(1, options.source.pollingInterval ?? SOURCE_DEFAULTS.pollingInterval), sink.signal, poll);
  } finally {
    // A session that cannot be ended lapses by itself.
    await feed.logOut().catch(() => {});
  }
}
