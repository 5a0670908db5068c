import { type CSSProperties, memo, type ReactNode } from 'react';
import { type JsonPath, stringifyJson } from '../../model/json.ts';
import { tryParseJson } from '../../model/json-parser.ts';
import { classes } from './classes.ts';
import styles from './content.module.css';

const MOST_LINES = 600;
const MOST_CHARACTERS = 40_000;
const AROUND_FAULT = 4000;
const INDENT = 2;
const LINE = /^( *)(?:("(?:[^"\\]|\\.)*"): )?(.*?)(,?)$/s;

const CUT = <span className="muted">… The rest is left out here. Copy or export it to see all.</span>;

/** Plain text, with the character at `fault` marked. */
export function CodeBlock({ text, fault }: { text: string; fault?: number }): ReactNode {
  if (fault === undefined) {
    return (
      <pre className={styles.code}>
        {text.slice(0, MOST_CHARACTERS)}
        {text.length > MOST_CHARACTERS && CUT}
      </pre>
    );
  }
  const atFault = text[fault] ?? '';
  return (
    <pre className={styles.code}>
      {fault > AROUND_FAULT && '…'}
      {text.slice(Math.max(0, fault - AROUND_FAULT), fault)}
      <mark>{atFault.trim() || ' '}</mark>
      {atFault === '\n' && '\n'}
      {text.slice(fault + 1, fault + AROUND_FAULT)}
    </pre>
  );
}

export interface LineParts {
  /** Absent for an item of an array. */
  name?: ReactNode;
  value: ReactNode;
}

export interface JsonViewProps {
  /** Its numbers are shown as they are written. */
  text: string;
  /** Top-level members to set apart, and the word for them. */
  marked?: { keys: readonly string[]; label: string };
  /** Draws the line of a value that holds no others. Undefined leaves the line as it is. */
  renderLeaf?(path: JsonPath, parts: LineParts): ReactNode;
}

/** Moves the path on to the next line of indented JSON. */
function followPath(path: (string | number)[], depth: number, key: string | undefined): void {
  const previous = path[depth - 1];
  path.length = depth;
  if (depth > 0) path[depth - 1] = key ? JSON.parse(key) : typeof previous === 'number' ? previous + 1 : 0;
}

export const JsonView = memo(function JsonView({ text, marked, renderLeaf }: JsonViewProps): ReactNode {
  const json = text.length > MOST_CHARACTERS ? undefined : tryParseJson(text);
  if (json === undefined) return <CodeBlock text={text} />;
  const lines = stringifyJson(json, INDENT).split('\n');
  const path: (string | number)[] = [];
  return (
    <pre className={styles.code}>
      {lines.slice(0, MOST_LINES).map((line, number) => {
        const [, indent = '', key, value = '', comma] = LINE.exec(line) ?? [];
        const isMarked = key !== undefined && indent.length === INDENT && marked?.keys.includes(JSON.parse(key));
        const closes = /^[\]}]/.test(value);
        if (!closes) followPath(path, indent.length / INDENT, key);
        const parts = {
          name: key && <span className={styles.key}>{key}</span>,
          value: (
            <span className={value[0] === '"' ? styles.string : /^[\w-]/.test(value) ? styles.literal : undefined}>
              {value}
            </span>
          ),
        };
        const isLeaf = !closes && !isMarked && value !== '{' && value !== '[';
        return (
          <span
            // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its number
            key={number}
            className={classes(styles.line, isMarked && styles.marked)}
            style={{ '--indent': `${indent.length}ch` } as CSSProperties}
            data-mark={isMarked ? marked?.label : undefined}
          >
            {(isLeaf && renderLeaf?.(path, parts)) || (
              <>
                {parts.name}
                {key && ': '}
                {parts.value}
              </>
            )}
            {comma}
          </span>
        );
      })}
      {lines.length > MOST_LINES && CUT}
    </pre>
  );
});
