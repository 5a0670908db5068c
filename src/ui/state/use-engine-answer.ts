import { useEffect, useRef, useState } from 'react';
import { latestOnly } from './latest-only.ts';
import { useSession } from './session.ts';

/** Keeps the answer to a question up to date: it is asked again when it changes, and when the engine's state does. */
export function useEngineAnswer<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  const state = useSession((view) => view.state);
  const [answer, setAnswer] = useState<Answer>();
  const question = useRef(ask);
  const [refresh] = useState(() => latestOnly(async () => setAnswer(await question.current())));
  useEffect(() => {
    question.current = ask;
    if (state) refresh();
  }, [ask, state, refresh]);
  return state && answer;
}
