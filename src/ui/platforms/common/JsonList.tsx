import type { ReactNode } from 'react';
import { JsonView } from '../../kit/code.tsx';

const MOST_SHOWN = 30;

export function JsonList({ texts, captions }: { texts: readonly string[]; captions?: readonly string[] }): ReactNode {
  return (
    <>
      {[...texts.slice(0, MOST_SHOWN).entries()].map(([place, text]) => (
        <div key={place}>
          {captions && <p className="muted">{captions[place]}</p>}
          <JsonView text={text} />
        </div>
      ))}
      {texts.length > MOST_SHOWN && (
        <p className="muted">And {texts.length - MOST_SHOWN} more. Copy the result to see all.</p>
      )}
    </>
  );
}
