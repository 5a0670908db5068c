const RFC_3339 =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** Whether the text is a real date and time with a zone. */
export function isTimestamp(text: string): boolean {
  if (!RFC_3339.test(text)) return false;
  const day = Number(text.slice(8, 10));
  // `Date` rolls 30 February over into March.
  return day <= 28 || new Date(text.slice(0, 10)).getUTCDate() === day;
}

/** Unix milliseconds, or undefined unless it `isTimestamp`. */
export function parseTimestamp(text: string): number | undefined {
  return isTimestamp(text) ? Date.parse(text) : undefined;
}
