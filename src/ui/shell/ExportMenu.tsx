import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { PLATFORM_NAMES, PLATFORMS, type PlatformExport, type PlatformName } from '../../model/platform.ts';
import { countOf, fileStem } from '../../model/text.ts';
import { TRANSLATOR_TYPES } from '../../model/translator.ts';
import type { Translator } from '../../project/schema.ts';
import { Button } from '../kit/Button.tsx';
import { download } from '../kit/files.ts';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../kit/Menu.tsx';
import { showError, showToast } from '../kit/toasts.tsx';
import { openDialog } from '../state/dialogs.ts';
import { engine, useSession } from '../state/session.ts';
import { translatorOf, useWorkspace } from '../state/workspace.ts';
import { ExportDialog } from './ExportDialog.tsx';

async function downloadResults({ name }: Translator, format: 'csv' | PlatformName): Promise<void> {
  showToast('Writing the results…');
  const { blob, lines, failed, untranslated } = await engine.ask('results', format);
  download(`${fileStem(name)}.${format === 'csv' ? 'csv' : `${PLATFORMS[format].target}.ndjson`}`, blob);
  const missing = [
    failed > 0 && `${countOf(failed, 'frame')} failed`,
    untranslated > 0 && `the run has not reached ${countOf(untranslated, 'frame')}`,
  ];
  showToast(`${[`Wrote ${countOf(lines, 'result')}`, ...missing.filter(Boolean)].join('; ')}.`);
}

function exportList(): Promise<PlatformExport> {
  const { translators, gateway, devices } = useWorkspace.getState().project;
  return engine.ask(
    'exportList',
    translators.map((translator) => ({ translator, gateway, devices })),
  );
}

export function ExportMenu(): ReactNode {
  const translator = useWorkspace(translatorOf);
  const shown = useSession(({ platform }) => platform);
  if (!translator) return null;
  const { gives, edgeiq } = TRANSLATOR_TYPES[translator.type];
  const isCommand = gives === 'command';
  const platforms = PLATFORM_NAMES.filter((name) => (name === 'edgeiq' ? edgeiq : !isCommand));
  const trigger = (
    <Button variant="primary">
      Export
      <ChevronDown aria-hidden />
    </Button>
  );

  return (
    <Menu trigger={trigger} align="end">
      <MenuLabel>This translator, for</MenuLabel>
      {platforms.map((name) => (
        <MenuItem
          key={name}
          onSelect={() =>
            openDialog(
              <ExportDialog title={`Export for ${PLATFORMS[name].title}`} prepare={() => engine.ask('exportFor', name)} />,
            )
          }
        >
          {PLATFORMS[name].title}…
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem
        onSelect={() => openDialog(<ExportDialog title="Export all translators for EdgeIQ" prepare={exportList} />)}
      >
        All EdgeIQ translators, as a list…
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>The results of every frame</MenuLabel>
      <MenuItem
        hint={isCommand ? undefined : PLATFORMS[shown].tab}
        onSelect={() => downloadResults(translator, shown).catch(showError)}
      >
        NDJSON
      </MenuItem>
      <MenuItem disabled={isCommand} onSelect={() => downloadResults(translator, 'csv').catch(showError)}>
        CSV
      </MenuItem>
    </Menu>
  );
}
