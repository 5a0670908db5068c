/** A quoted text of about `room` characters at most. */
export function abridgeText(text: string, room: number, quote: (text: string) => string): string {
  return text.length > room ? `${quote(text.slice(0, room))}…` : quote(text);
}

/** As many of the items as fit into about `room` characters. Room shrinks with depth, so a cycle ends too. */
export function abridgeItems(count: number, room: number, describe: (at: number, room: number) => string): string {
  let text = '';
  for (let at = 0; at < count; at++) {
    if (at > 0) text += ', ';
    if (text.length >= room) return `${text}… ${count - at} more`;
    text += describe(at, room - text.length - 2);
  }
  return text;
}
