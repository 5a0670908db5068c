import { type ReactNode, useState } from 'react';
import type { JsonPath } from '../../../model/json.ts';
import { MAIN_TABLE, tagIdOf } from '../../../platforms/faircom/settings.ts';
import { Select } from '../../kit/fields.tsx';
import { Empty, Stack } from '../../kit/layout.tsx';
import type { Editor } from './editor.ts';
import styles from './faircom.module.css';
import type { Place } from './ModelDialog.tsx';
import { PlaceForm } from './PlaceForm.tsx';
import { TagDetails } from './TagDetails.tsx';
import { TagTable } from './TagTable.tsx';

function AddTag({ editor, onAdded }: { editor: Editor; onAdded(id: string): void }): ReactNode {
  const [table, setTable] = useState(MAIN_TABLE);
  const add = (path: JsonPath): void => {
    editor.editTag(tagIdOf(table, path), { added: true });
    onAdded(tagIdOf(table, path));
  };
  return (
    <PlaceForm label="Place of a new tag in source_payload" action="Add tag" onPath={add}>
      {editor.model.tables.length > 1 && (
        <Select aria-label="Table of the new tag" options={editor.tableOptions} value={table} onChange={setTable} />
      )}
    </PlaceForm>
  );
}

export function TagsPage({
  editor,
  tag,
  onPlace,
}: {
  editor: Editor;
  tag?: string;
  onPlace(place: Place): void;
}): ReactNode {
  const opened = editor.tag(tag ?? '') ?? editor.model.tags[0];
  const open = (id: string): void => onPlace({ tab: 'tags', tag: id });
  return (
    <div className={styles.split}>
      <Stack>
        {opened ? (
          <TagTable editor={editor} opened={opened.id} onOpen={open} />
        ) : (
          <Empty title="No tags">
            A tag is proposed for each value in the reports' payloads. You can also add one by its place.
          </Empty>
        )}
        <AddTag editor={editor} onAdded={open} />
      </Stack>
      {opened && <TagDetails editor={editor} tag={opened} onPlace={onPlace} />}
    </div>
  );
}
