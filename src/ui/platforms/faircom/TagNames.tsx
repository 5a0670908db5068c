import type { ReactNode } from 'react';
import { countOf } from '../../../model/text.ts';
import type { Editor } from './editor.ts';

const MOST_NAMES = 40;

/** The tags of a connector, a thing or a topic. */
export function TagNames({ editor, ids }: { editor: Editor; ids: readonly string[] }): ReactNode {
  const names = ids.slice(0, MOST_NAMES).map((id) => editor.tag(id)?.name);
  return (
    <p className="muted">
      {countOf(ids.length, 'tag')}
      {ids.length > 0 && `: ${names.join(', ')}`}
      {ids.length > MOST_NAMES && ' …'}
    </p>
  );
}
