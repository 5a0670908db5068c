import type { ReactNode } from 'react';
import { Select } from '../../kit/fields.tsx';
import { Empty, Row, Stack } from '../../kit/layout.tsx';
import { type Editor, namesById } from './editor.ts';
import styles from './faircom.module.css';
import { type GraphNode, graphOf, inLaneOrder, lineageOf } from './provenance-graph.ts';
import { describeChange } from './TagDetails.tsx';

const MOST_LANES = 60;
const LANE_HEIGHT = 46;
const LEAST_COLUMN_WIDTH = 112;
const MOST_COLUMN_WIDTH = 190;
/** The part of a column that its nodes fill. The edges bend in the rest. */
const FILLED = 0.84;

/** In columns and lanes. An edge into a table keeps to its own lane, and any other changes lane at once. */
function edgePath(from: GraphNode, to: GraphNode): string {
  const [start, y1, y2] = [from.column + FILLED, from.lane + 0.5, to.lane + 0.5];
  const bend = to.kind === 'table' ? to.column - 1 + FILLED : start;
  const middle = bend + (1 - FILLED) / 2;
  return `M${start} ${y1}H${bend}C${middle} ${y1} ${middle} ${y2} ${bend + 1 - FILLED} ${y2}H${to.column}`;
}

interface ProvenanceProps {
  editor: Editor;
  /** Absent for all tags. */
  tag?: string;
  onTag(id: string | undefined): void;
}

export function ProvenancePage({ editor, tag = '', onTag }: ProvenanceProps): ReactNode {
  const { model } = editor;
  if (model.tags.length === 0) return <Empty title="No tags yet">They are proposed once a frame gives a report.</Empty>;
  const chosen = editor.tag(tag);
  const tags = inLaneOrder(chosen ? lineageOf(model.tags, tag) : model.tags);
  const { nodes, columns, lanes } = graphOf(model, tags.slice(0, MOST_LANES));
  const size = {
    height: lanes * LANE_HEIGHT,
    minWidth: columns * LEAST_COLUMN_WIDTH,
    maxWidth: columns * MOST_COLUMN_WIDTH,
  };
  return (
    <Stack padded>
      <Row>
        <Select<string>
          aria-label="Tag to follow"
          options={{ '': 'All tags', ...namesById(model.tags) }}
          value={chosen ? tag : ''}
          onChange={(id) => onTag(id || undefined)}
        />
        <p className="muted">
          Pick a tag to see only what it comes from and what comes from it.
          {tags.length > MOST_LANES && ` The first ${MOST_LANES} are drawn.`}
        </p>
      </Row>
      <div className={styles.graph} style={size}>
        <svg viewBox={`0 0 ${columns} ${lanes}`} preserveAspectRatio="none" aria-hidden="true">
          {nodes.flatMap((node) =>
            [...node.parents].map((from) => (
              <path
                key={`${from.id} ${node.id}`}
                d={edgePath(from, node)}
                data-derived={node.change !== undefined && from.lane !== node.lane && from.kind !== 'input'}
              />
            )),
          )}
        </svg>
        <ol aria-label="Provenance">
          {nodes.map(({ id, kind, title, caption, column, lane, parents, change, tag: own }) => {
            const box = {
              left: `${(column / columns) * 100}%`,
              width: `${(FILLED / columns) * 100}%`,
              top: (lane + 0.5) * LANE_HEIGHT,
            };
            const text = (
              <>
                <strong>{title}</strong> <small>{caption}</small>
              </>
            );
            return (
              <li key={id} data-kind={kind} style={box} title={change ? describeChange(change) : title}>
                {own ? (
                  <button
                    type="button"
                    aria-pressed={own === chosen}
                    onClick={() => onTag(own === chosen ? undefined : own.id)}
                  >
                    {text}
                  </button>
                ) : (
                  <div>{text}</div>
                )}
                {parents.size > 0 && (
                  <span className="visually-hidden"> after {[...parents].map((from) => from.title).join(', ')}</span>
                )}
              </li>
            );
          })}
        </ol>
      </div>
    </Stack>
  );
}
