import { type ReactNode, useRef, useState } from 'react';
import { Field, TextArea } from '../../kit/fields.tsx';
import { Notice } from '../../kit/Notice.tsx';

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  holdsSecret(text: string): boolean;
  /** Where the credential belongs instead. */
  advice: string;
  onChange(text: string): void;
}

/** Text that holds a credential stays on screen, and does not reach the project. */
export function SecretFreeField({ label, placeholder, value, holdsSecret, advice, onChange }: Props): ReactNode {
  const [refused, setRefused] = useState<string>();
  const beforeTyping = useRef(value);
  const type = (text: string): void => {
    const isRefused = holdsSecret(text);
    setRefused(isRefused ? text : undefined);
    // A URL's password is typed before the @ that gives it away, so the last text may hold it already.
    onChange(isRefused ? beforeTyping.current : text);
  };
  return (
    <>
      <Field label={label}>
        <TextArea
          rows={3}
          placeholder={placeholder}
          aria-invalid={refused !== undefined}
          value={refused ?? value}
          onFocus={() => {
            beforeTyping.current = value;
          }}
          onChange={type}
        />
      </Field>
      {refused !== undefined && (
        <Notice severity="error">This is not saved, because it names a credential. {advice}</Notice>
      )}
    </>
  );
}
