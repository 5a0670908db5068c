import type { ReactNode } from 'react';
import { Checkbox } from '../../kit/fields.tsx';
import { OverrideInput, OverrideSelect } from './controls.tsx';

interface Choice<Type> {
  skip?: boolean;
  target?: string;
  type?: Type;
}

interface MappingCellsProps<Type> {
  label: string;
  /** How the controls are named, such as "Send" and "Path". */
  words: { include: string; target: string };
  types: readonly Type[];
  proposal: { target: string; type: Type };
  chosen: Choice<Type>;
  /** Gets the whole choice, with the change made. */
  onChoose(chosen: Choice<Type>): void;
}

/** One row of a mapping: whether a value is sent, under which name, and as which type. */
export function MappingCells<Type extends string>({
  label,
  words,
  types,
  proposal,
  chosen,
  onChoose,
}: MappingCellsProps<Type>): ReactNode {
  const disabled = chosen.skip ?? false;
  return (
    <>
      <td>
        <Checkbox
          label={label}
          aria-label={`${words.include} ${label}`}
          value={!disabled}
          onChange={(sent) => onChoose({ ...chosen, skip: !sent || undefined })}
        />
      </td>
      <td>
        <OverrideInput
          aria-label={`${words.target} of ${label}`}
          disabled={disabled}
          value={chosen.target}
          proposal={proposal.target}
          onChange={(target) => onChoose({ ...chosen, target })}
        />
      </td>
      <td>
        <OverrideSelect
          aria-label={`Type of ${label}`}
          disabled={disabled}
          choices={types}
          value={chosen.type}
          proposal={proposal.type}
          onChange={(type) => onChoose({ ...chosen, type })}
        />
      </td>
    </>
  );
}
