import type { InputSettings } from '../settings.ts';

/** The recording that the chosen source reads, if it has one. */
export function activeRecordingId(input: InputSettings): string | undefined {
  const { source, recordingId, serialRecordingId, networkRecordingId } = input;
  return { paste: undefined, file: recordingId, serial: serialRecordingId, network: networkRecordingId }[source];
}

/** Those of every source, chosen or not. */
export function recordingIdsOf({ recordingId, serialRecordingId, networkRecordingId }: InputSettings): string[] {
  return [recordingId, serialRecordingId, networkRecordingId].filter((id) => id !== undefined);
}
