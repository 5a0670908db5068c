import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { freshId, MAIN_TABLE, type Thing } from '../../../platforms/faircom/settings.ts';
import type { Using } from '../../../platforms/faircom/types.ts';
import { Button, IconButton } from '../../kit/Button.tsx';
import { Field, Select, TextInput } from '../../kit/fields.tsx';
import { Row, Spacer, Stack } from '../../kit/layout.tsx';
import { ConnectorCard } from './ConnectorCard.tsx';
import { type Editor, optionsOf } from './editor.ts';
import styles from './faircom.module.css';
import { TagNames } from './TagNames.tsx';

function ThingCard({ editor, thing }: { editor: Editor; thing: Using<Thing> }): ReactNode {
  const part = editor.current('things', thing.part);
  const put = (change: Partial<Thing>): void => editor.put('things', { ...part, ...change });
  const connectors = editor.model.connectors.filter((connector) => connector.part.thing === part.id);
  const addConnector = (): void => {
    const id = freshId('connector', editor.settings.connectors);
    const direction = part.device && connectors.length === 0 ? 'input' : 'output';
    editor.put('connectors', { id, name: id, direction, thing: part.id, table: MAIN_TABLE, service: '', settings: '' });
  };
  return (
    <section className={styles.card} aria-label={`Thing ${part.name}`}>
      <div className={styles.inline}>
        <Field label="Thing name">
          <TextInput value={part.name} onChange={(name) => put({ name })} />
        </Field>
        <Field label="Description">
          <TextInput value={part.description} onChange={(description) => put({ description })} />
        </Field>
        <Field label="Sends the reports of">
          <Select
            options={{ ...optionsOf([part.device, ...editor.devices]), '': 'No device' }}
            value={part.device}
            onChange={(device) => put({ device })}
          />
        </Field>
        <Button icon={Plus} onClick={addConnector}>
          Add connector
        </Button>
        <IconButton icon={Trash2} label="Remove thing" onClick={() => editor.remove(part.id)} />
      </div>
      {connectors.length > 1 && <TagNames editor={editor} ids={thing.tags} />}
      {connectors.map((connector) => (
        <ConnectorCard key={connector.part.id} editor={editor} connector={connector} />
      ))}
    </section>
  );
}

export function ThingsPage({ editor }: { editor: Editor }): ReactNode {
  const add = (): void => {
    const id = freshId('thing', editor.settings.things);
    editor.put('things', { id, name: id, description: '', device: '' });
  };
  return (
    <Stack padded>
      <Row>
        <p className="muted">
          A connector joins one thing to one table, and is exported once it has a service. Reports that no input
          collects go to {editor.tableName(MAIN_TABLE)}.
        </p>
        <Spacer />
        <Button icon={Plus} onClick={add}>
          Add thing
        </Button>
      </Row>
      {editor.model.things.map((thing) => (
        <ThingCard key={thing.part.id} editor={editor} thing={thing} />
      ))}
    </Stack>
  );
}
