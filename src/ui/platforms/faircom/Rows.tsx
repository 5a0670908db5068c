import type { ReactNode } from 'react';
import { describeColumn, PAYLOAD_FIELD } from '../../../platforms/faircom/settings.ts';
import type { RowView } from '../../../platforms/faircom/types.ts';
import { JsonView } from '../../kit/code.tsx';
import { Badge } from '../../kit/layout.tsx';
import type { Editor } from './editor.ts';
import styles from './faircom.module.css';

const MOST_ROWS = 20;
const MOST_CELLS = 200;
/** The server fills these, so a preview cannot know them. */
const SERVER_NUMBERS = ['id', 'source_id'];

function RowTable({ editor, row }: { editor: Editor; row: RowView }): ReactNode {
  const fields = editor.model.tables.find(({ table }) => table.id === row.table)?.fields ?? [];
  const columns = new Map(fields.map((field) => [field.name, describeColumn(field)]));
  const payload = row.cells.find(([name]) => name === PAYLOAD_FIELD)?.[1] ?? 'null';
  const cells = row.cells.filter(([name]) => name !== PAYLOAD_FIELD);
  return (
    <table className={styles.row}>
      <caption>{editor.tableName(row.table)}</caption>
      <tbody>
        {cells.slice(0, MOST_CELLS).map(([name, text]) => (
          <tr key={name}>
            <th scope="row">
              <code>{name}</code> <small>{columns.get(name)}</small>
            </th>
            <td>{SERVER_NUMBERS.includes(name) ? <Badge>set by server</Badge> : <JsonView text={text} />}</td>
          </tr>
        ))}
        {cells.length > MOST_CELLS && (
          <tr>
            <td colSpan={2}>Copy the result to see the other fields.</td>
          </tr>
        )}
        <tr>
          <th scope="row">
            <code>{PAYLOAD_FIELD}</code>
          </th>
          <td>
            <JsonView text={payload} />
          </td>
        </tr>
        {row.deliveries.map(({ kind, name, text }) => (
          <tr key={`${kind} ${name}`}>
            <th scope="row">
              <Badge tone="accent">{kind}</Badge> {name}
            </th>
            <td>
              {text === payload ? <span className="muted">sends {PAYLOAD_FIELD}</span> : <JsonView text={text} />}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Rows({ editor, rows }: { editor: Editor; rows: readonly RowView[] }): ReactNode {
  return (
    <>
      {rows.slice(0, MOST_ROWS).map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <RowTable key={index} editor={editor} row={row} />
      ))}
      {rows.length > MOST_ROWS && <p className="muted">Copy the result to see the other rows.</p>}
    </>
  );
}
