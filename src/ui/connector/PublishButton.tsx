import { RadioTower } from 'lucide-react';
import type { ReactNode } from 'react';
import { TRANSLATOR_TYPES } from '../../model/translator.ts';
import { Button } from '../kit/Button.tsx';
import { Badge } from '../kit/layout.tsx';
import { openDialog } from '../state/dialogs.ts';
import { useSession } from '../state/session.ts';
import { currentTranslator, translatorOf, useWorkspace } from '../state/workspace.ts';
import { PublishDialog } from './PublishDialog.tsx';
import { isActive, usePublishing } from './publishing.ts';
import { LiveStatus, SourceIndicator } from './SourceStatus.tsx';
import { updateNetwork } from './source.ts';

export function openPublishDialog(): void {
  const translator = currentTranslator();
  const { platform } = useSession.getState();
  // Until publishing is set up, the target is the one on screen.
  if (translator && !translator.network.publish.url && translator.network.publish.platform !== platform) {
    updateNetwork(translator.id, 'publish', { platform });
  }
  openDialog(<PublishDialog />);
}

/** The connector's part of the top bar. */
export function PublishButton(): ReactNode {
  const publishing = usePublishing((view) => view.publishing);
  const type = useWorkspace((workspace) => translatorOf(workspace)?.type);
  const hasReports = type !== undefined && TRANSLATOR_TYPES[type].gives !== 'command';
  return (
    <>
      <SourceIndicator />
      {isActive(publishing) ? (
        <Button variant="quiet" title={publishing.problem} onClick={openPublishDialog}>
          <LiveStatus isLive={publishing.phase === 'running' && !publishing.problem}>
            Publishing: {publishing.sent.toLocaleString('en')} sent
          </LiveStatus>
          {publishing.problem && (
            <Badge tone="warning">{(publishing.pending + publishing.waiting).toLocaleString('en')} waiting</Badge>
          )}
          {publishing.failed > 0 && <Badge tone="error">{publishing.failed.toLocaleString('en')} failed</Badge>}
        </Button>
      ) : (
        <Button variant="quiet" icon={RadioTower} disabled={!hasReports} onClick={openPublishDialog}>
          Publish…
          {publishing?.error && <Badge tone="error">stopped</Badge>}
        </Button>
      )}
    </>
  );
}
