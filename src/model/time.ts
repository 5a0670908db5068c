const RFC_3339 = /^(\d{4}-\d\d-(\d\d))T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** Unix milliseconds, or undefined unless the text is a real date and time with a zone. */
export function parseTimestamp(text: string): number | undefined {
  const match = RFC_3339.exec(text);
  if (!match) return undefined;
  const time = Date.parse(text);
  const day = Number(match[2]);
  // Date.parse rolls 30 February over into March.
  const rolledOver = day > 28 && new Date(match[1] as string).getUTCDate() !== day;
  return Number.isNaN(time) || rolledOver ? undefined : time;
}
