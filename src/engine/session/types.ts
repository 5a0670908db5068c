import type { Notation } from '../../capture/settings.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Frame, FrameKind } from '../../model/frame.ts';
import type { Outcome } from '../../model/language.ts';
import type { PlatformName } from '../../model/platform.ts';
import type { Finding } from '../findings.ts';
import type { Changes } from '../samples/changes.ts';

export interface InputState {
  /** How pasted text or a file was read. Absent for a capture. */
  notation?: Notation;
  /** Why reading stopped, with the place. The frames before it stand. */
  error?: string;
  /** Whether stored bytes are still being cut into frames. */
  reading: boolean;
  /** The indices of the first and the last frame that is a message. */
  firstMessage?: number;
  lastMessage?: number;
  /** The start of the unfinished frame, and its full size. */
  pending: { head: Uint8Array; size: number };
}

export interface LogLine {
  /** Absent for the script's top level. */
  frame?: number;
  text: string;
}

/** Published anew whenever anything that can be asked for may have changed. */
export interface SessionState {
  translatorId: string;
  /** The source that the diagnostics are for. */
  source: string;
  input: InputState;
  frames: number;
  /** How many frames, from the first, the run has been through. */
  translated: number;
  counts: Record<Outcome['status'], number>;
  /** `none`: no version of the script has loaded. `stopped`: too many timeouts. `paused`: by the user. */
  run: 'none' | 'running' | 'done' | 'stopped' | 'paused';
  /** The script does not load, so the results are those of the last version that did. */
  stale: boolean;
  diagnostics: Diagnostic[];
  findings: Finding[];
  logCount: number;
  /** Set while a filter is: how many frames match so far, and how many have been looked at. */
  filtered?: { matches: number; scanned: number };
  /** Set once the translator has been edited, until the input is another. */
  changes?: Changes;
}

export type RowStatus = Outcome['status'] | Exclude<FrameKind, 'message'> | 'pending';

export interface Row {
  index: number;
  time: number;
  status: RowStatus;
  size: number;
  /** Its first bytes. */
  head: Uint8Array;
  topic?: string;
  /** Why it has no result. */
  message?: string;
  /** Of its first report. */
  device?: string;
  reports: number;
  /** One for each column. */
  cells: (string | undefined)[];
  /** Translated out of turn, so without the globals that earlier frames would have left. */
  provisional: boolean;
}

export interface RowWindow {
  /** The position of the first row, among the frames that pass the filter. */
  from: number;
  columns: string[];
  isCommand?: boolean;
  rows: Row[];
}

export interface FrameFilter {
  status: 'all' | Outcome['status'] | 'other';
  by: 'field' | 'device' | 'bytes';
  query: string;
}

export interface Preview<Detail = unknown> {
  platform: PlatformName;
  messages: string[];
  diagnostics: Diagnostic[];
  detail?: Detail;
}

export interface Inspection {
  translatorId: string;
  index: number;
  frame?: Frame;
  outcome?: Outcome;
  provisional: boolean;
  preview: Preview;
}
