import { type ReactNode, useState } from 'react';
import { isError } from '../../model/diagnostic.ts';
import type { Translator } from '../../project/schema.ts';
import { FramesTable } from '../frames/FramesTable.tsx';
import { FramesToolbar } from '../frames/FramesToolbar.tsx';
import { Badge, TabbedPane } from '../kit/layout.tsx';
import { isLive, problemsOf, useSession } from '../state/session.ts';
import { ConsoleLines } from './ConsoleLines.tsx';
import { ProblemList } from './ProblemList.tsx';

function counted(title: string, count = 0, tone?: 'error' | 'warning'): ReactNode {
  return (
    <>
      {title} {count > 0 && <Badge tone={tone}>{count.toLocaleString('en')}</Badge>}
    </>
  );
}

export function Dock({ translator }: { translator: Translator }): ReactNode {
  const [tab, setTab] = useState<'frames' | 'problems' | 'console'>('frames');
  const state = useSession((view) => view.state);
  const problems = state ? problemsOf(state) : [];
  const tabs = {
    frames: counted('Frames', state?.frames),
    problems: counted('Problems', problems.length, problems.some(isError) ? 'error' : 'warning'),
    console: counted('Console', state?.logCount),
  };
  return (
    <TabbedPane
      title="Run"
      hideTitle
      tabs={tabs}
      tab={tab}
      onTab={setTab}
      actions={tab === 'frames' && <FramesToolbar isLive={isLive(translator)} />}
    >
      {tab === 'frames' && <FramesTable isLive={isLive(translator)} />}
      {tab === 'problems' && <ProblemList problems={problems} source={state?.source ?? ''} />}
      {tab === 'console' && <ConsoleLines />}
    </TabbedPane>
  );
}
