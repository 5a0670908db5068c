import type { ReactNode } from 'react';
import { type Column, completed, FIELD_TYPES, MOST_DIGITS, MOST_LENGTH } from '../../../platforms/faircom/settings.ts';
import { IntegerInput, Select } from '../../kit/fields.tsx';
import styles from './faircom.module.css';

const TYPES = Object.fromEntries(FIELD_TYPES.map((type) => [type, type]));

interface ColumnFieldsProps {
  /** The name of the tag or field. */
  of: string;
  column: Column;
  withSizes: boolean;
  onChange(column: Column): void;
}

export function ColumnFields({ of, column, withSizes, onChange }: ColumnFieldsProps): ReactNode {
  const { type, length, scale } = completed(column);
  return (
    <div className={styles.column}>
      <Select
        aria-label={`Data type of ${of}`}
        options={TYPES}
        value={type}
        onChange={(chosen) => onChange({ type: chosen })}
      />
      {withSizes && length !== undefined && (
        <IntegerInput
          aria-label={`Length of ${of}`}
          min={1}
          max={scale === undefined ? MOST_LENGTH : MOST_DIGITS}
          value={length}
          onChange={(size) => onChange({ type, length: size, scale })}
        />
      )}
      {withSizes && scale !== undefined && (
        <IntegerInput
          aria-label={`Decimals of ${of}`}
          min={0}
          max={MOST_DIGITS}
          value={scale}
          onChange={(size) => onChange({ type, length, scale: size })}
        />
      )}
    </div>
  );
}
