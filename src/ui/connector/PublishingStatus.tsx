import type { ReactNode } from 'react';
import { Badge } from '../kit/layout.tsx';
import type { Publishing } from './publishing-state.ts';
import { LiveStatus } from './SourceStatus.tsx';

export function PublishingStatus({ publishing }: { publishing: Publishing }): ReactNode {
  const { phase, problem, sent, pending, waiting, failed } = publishing;
  return (
    <>
      <LiveStatus isLive={phase === 'running' && !problem}>Publishing: {sent.toLocaleString('en')} sent</LiveStatus>
      {problem && <Badge tone="warning">{(pending + waiting).toLocaleString('en')} waiting</Badge>}
      {failed > 0 && <Badge tone="error">{failed.toLocaleString('en')} failed</Badge>}
    </>
  );
}
