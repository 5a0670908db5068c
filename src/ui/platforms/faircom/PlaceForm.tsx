import { type FormEvent, type ReactNode, useState } from 'react';
import type { JsonPath } from '../../../model/json.ts';
import { payloadPathOf } from '../../../platforms/faircom/settings.ts';
import { Button } from '../../kit/Button.tsx';
import { Field, TextInput } from '../../kit/fields.tsx';
import styles from './faircom.module.css';

interface PlaceFormProps {
  label: string;
  action: string;
  initial?: string;
  onPath(path: JsonPath): void;
  children?: ReactNode;
}

/** A tag is known by its place, so one is taken only when it has been typed in full. */
export function PlaceForm({ label, action, initial = '', onPath, children }: PlaceFormProps): ReactNode {
  const [text, setText] = useState(initial);
  const path = payloadPathOf(text);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (path) onPath(path);
    setText(initial);
  };
  return (
    <form className={styles.inline} onSubmit={submit}>
      <Field label={label}>
        <TextInput mono placeholder="gps.lat" aria-invalid={text !== '' && !path} value={text} onChange={setText} />
      </Field>
      {children}
      <Button type="submit" disabled={!path || text === initial}>
        {action}
      </Button>
    </form>
  );
}
