const MOST_LOOKBACK = 600;
const COMMENT_MARKS = /^\s*(?:#+|\/\/+|\/\*+|\*+(?!\/))\s?|\s*\*+\/\s*$/g;

/** The comment lines directly above the line that holds an offset. */
export function commentAbove(source: string, offset: number): string | undefined {
  const lines = source.slice(Math.max(offset - MOST_LOOKBACK, 0), offset).split('\n');
  lines.pop();
  const comment = lines.slice(lines.findLastIndex((line) => !/^\s*(#|\/[/*]|\*)/.test(line)) + 1);
  const text = comment.map((line) => line.replace(COMMENT_MARKS, '').trim()).join(' ');
  return text.trim() || undefined;
}
