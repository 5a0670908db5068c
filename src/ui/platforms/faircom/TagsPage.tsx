import { Plus } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { formatPath } from '../../../model/json.ts';
import { MAIN_TABLE, payloadPathOf } from '../../../platforms/faircom/settings.ts';
import { Button } from '../../kit/Button.tsx';
import { Select, TextInput } from '../../kit/fields.tsx';
import { Empty, Stack } from '../../kit/layout.tsx';
import type { Editor } from './editor.ts';
import styles from './faircom.module.css';
import type { Place } from './ModelDialog.tsx';
import { TagDetails } from './TagDetails.tsx';
import { TagTable } from './TagTable.tsx';

function AddTag({ editor, onAdded }: { editor: Editor; onAdded(id: string): void }): ReactNode {
  const [text, setText] = useState('');
  const [table, setTable] = useState(MAIN_TABLE);
  const path = payloadPathOf(text);
  const add = (event: FormEvent): void => {
    event.preventDefault();
    const id = `${table}:${formatPath(path ?? [])}`;
    editor.editTag(id, { added: true });
    setText('');
    onAdded(id);
  };
  return (
    <form className={styles.inline} onSubmit={add}>
      {editor.model.tables.length > 1 && (
        <Select aria-label="Table of the new tag" options={editor.tableOptions} value={table} onChange={setTable} />
      )}
      <TextInput
        mono
        aria-label="Place of a new tag in source_payload"
        placeholder="A place in source_payload, such as gps.lat"
        aria-invalid={text !== '' && !path}
        value={text}
        onChange={setText}
      />
      <Button type="submit" icon={Plus} disabled={!path}>
        Add tag
      </Button>
    </form>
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
      {opened && (
        <TagDetails editor={editor} tag={opened} onProvenance={() => onPlace({ tab: 'provenance', tag: opened.id })} />
      )}
    </div>
  );
}
