import type { ReactNode } from 'react';
import { JsonView } from '../../kit/code.tsx';

const MOST_SHOWN = 30;

export function JsonList({ texts }: { texts: readonly string[] }): ReactNode {
  return (
    <>
      {[...texts.slice(0, MOST_SHOWN).entries()].map(([place, text]) => (
        <JsonView key={place} text={text} />
      ))}
      {texts.length > MOST_SHOWN && (
        <p className="muted">And {texts.length - MOST_SHOWN} more. Copy the result to see all.</p>
      )}
    </>
  );
}
