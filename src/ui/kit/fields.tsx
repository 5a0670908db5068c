import { type ComponentProps, type ReactNode, useState } from 'react';
import { classes } from './classes.ts';
import styles from './controls.module.css';

/** Like the element's own props, but `onChange` gets the value. Outside a `Field`, give an `aria-label`. */
type ValueProps<Tag extends 'input' | 'select' | 'textarea', Value> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
> & {
  value: Value;
  onChange(value: Value): void;
};

/** A label above one control. */
export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className={styles.field}>
      <span>{label}</span>
      {children}
    </label>
  );
}

export function TextInput({
  onChange,
  mono,
  className,
  ...rest
}: ValueProps<'input', string> & { mono?: boolean }): ReactNode {
  const names = classes(styles.input, mono && styles.mono, className);
  return (
    <input
      className={names}
      spellCheck={false}
      autoComplete="off"
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function TextArea({ onChange, className, ...rest }: ValueProps<'textarea', string>): ReactNode {
  const names = classes(styles.input, styles.area, styles.mono, className);
  return <textarea className={names} spellCheck={false} onChange={(event) => onChange(event.target.value)} {...rest} />;
}

/** Only whole numbers within the range reach `onChange`. Other text stays, marked, until the focus leaves. */
export function IntegerInput({
  value,
  onChange,
  min,
  max,
  ...rest
}: ValueProps<'input', number> & { min: number; max: number }): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isValid = (text: string): boolean => /^-?\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max;
  const change = (text: string): void => {
    setDraft(text);
    if (isValid(text)) onChange(Number(text));
  };
  return (
    <TextInput
      inputMode="numeric"
      title={`A whole number from ${min} to ${max}`}
      {...rest}
      value={draft ?? String(value)}
      aria-invalid={draft !== undefined && !isValid(draft)}
      onChange={change}
      onBlur={() => setDraft(undefined)}
    />
  );
}

/** `options` maps each value to its title. */
export function Select<Value extends string>({
  options,
  onChange,
  className,
  ...rest
}: ValueProps<'select', Value> & { options: Readonly<Partial<Record<Value, string>>> }): ReactNode {
  return (
    <select
      className={classes(styles.input, styles.select, className)}
      onChange={(event) => onChange(event.target.value as Value)}
      {...rest}
    >
      {Object.entries<string | undefined>(options).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
  ...rest
}: ValueProps<'input', boolean> & { label: ReactNode }): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}
