import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatPath } from '../../../model/json.ts';
import type { Tag } from '../../../platforms/faircom/types.ts';
import { IconButton } from '../../kit/Button.tsx';
import { TextInput } from '../../kit/fields.tsx';
import { FormTable } from '../../kit/layout.tsx';
import { ColumnFields } from './ColumnFields.tsx';
import type { Editor } from './editor.ts';
import styles from './faircom.module.css';

const MOST_TAGS = 100;

interface TagTableProps {
  editor: Editor;
  tags: readonly Tag[];
  /** The tag whose details are shown beside the table, which then has room for more columns. */
  opened?: string;
  onOpen(id: string): void;
}

export function TagTable({ editor, tags, opened, onOpen }: TagTableProps): ReactNode {
  const isWide = opened !== undefined;
  return (
    <>
      <FormTable label="Tags" headings={['Tag', ...(isWide ? ['Place'] : []), 'Data type', 'Field', '']}>
        {tags.slice(0, MOST_TAGS).map((tag) => {
          const { id } = tag;
          const { name = tag.name, column = tag.column, field = tag.field } = editor.editOf(id);
          const table = editor.model.tables.length > 1 ? `${editor.tableName(tag.table)}: ` : '';
          const place = table + formatPath(tag.path);
          return (
            <tr key={id} className={id === opened ? styles.opened : undefined} onFocus={() => isWide && onOpen(id)}>
              <td>
                <TextInput
                  aria-label={`Name of ${place}`}
                  title={place}
                  placeholder={tag.name}
                  value={name}
                  onChange={(text) => editor.editTag(id, { name: text })}
                />
              </td>
              {isWide && (
                <td className={styles.place}>
                  <code>{place}</code>
                </td>
              )}
              <td>
                <ColumnFields
                  of={place}
                  column={column}
                  withSizes={isWide}
                  onChange={(chosen) => editor.editTag(id, { column: chosen })}
                />
              </td>
              <td>
                <TextInput
                  mono
                  aria-label={`Field of ${place}`}
                  placeholder="none"
                  disabled={tag.path.length === 1}
                  value={field}
                  onChange={(text) => editor.editTag(id, { field: text.trim() })}
                />
              </td>
              <td>
                <IconButton icon={ChevronRight} label={`Details of ${tag.name}`} onClick={() => onOpen(id)} />
              </td>
            </tr>
          );
        })}
      </FormTable>
      {tags.length > MOST_TAGS && (
        <p className="muted">The first {MOST_TAGS} are listed. Search the model's tags for the rest.</p>
      )}
    </>
  );
}
