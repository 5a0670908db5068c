import type { ReactNode } from 'react';
import type { LogLine } from '../../engine/session/types.ts';
import { countOf } from '../../model/text.ts';
import { classes } from '../kit/classes.ts';
import { Empty } from '../kit/layout.tsx';
import { engine, selectFrame, useSession } from '../state/session.ts';
import { useEngineAnswer } from '../state/use-engine-answer.ts';
import styles from './dock.module.css';

const askLogs = (): Promise<{ lines: LogLine[]; isWhole: boolean }> => engine.ask('logs');

function Lines({ label, lines }: { label: string; lines: LogLine[] }): ReactNode {
  return (
    <ul className={styles.list} aria-label={label}>
      {lines.map(({ frame, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
        <li key={index}>
          {frame === undefined ? (
            <span className={styles.origin}>start</span>
          ) : (
            <button type="button" className={styles.origin} onClick={() => selectFrame(frame)}>
              frame {frame + 1}
            </button>
          )}
          <code className={classes(styles.message, styles.log)}>{text}</code>
        </li>
      ))}
    </ul>
  );
}

export function ConsoleLines(): ReactNode {
  const { lines = [], isWhole } = useEngineAnswer(askLogs) ?? {};
  const { inspection } = useSession();
  if (lines.length === 0)
    return <Empty title="Nothing printed">What a script prints with console.log or println shows here.</Empty>;
  if (isWhole) return <Lines label="Console" lines={lines} />;
  const selected = inspection?.outcome?.logs?.map((text) => ({ frame: inspection.index, text })) ?? [];
  return (
    <>
      <Lines label="Console of the selected frame" lines={selected} />
      <p className={classes(styles.caption, 'muted')}>
        Above is what the selected frame printed, and below are the last {countOf(lines.length, 'line')} of the run.
      </p>
      <Lines label="Console" lines={lines} />
    </>
  );
}
