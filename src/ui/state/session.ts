import { create } from 'zustand';
import { EngineClient } from '../../engine/client.ts';
import type { FrameFilter, Inspection, SessionState } from '../../engine/session/types.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { PlatformName } from '../../model/platform.ts';
import { TRANSLATOR_TYPES } from '../../model/translator.ts';
import type { Translator } from '../../project/schema.ts';
import { showError, showToast } from '../kit/toasts.tsx';
import { latestOnly } from './latest-only.ts';
import { currentTranslator, translatorOf, useWorkspace, type Workspace } from './workspace.ts';

const NO_FILTER: FrameFilter = { status: 'all', by: 'field', query: '' };

/** What the engine says about the current translator, and what the user is looking at. */
interface SessionView {
  state?: SessionState;
  /** The frame that the user picked. Without one, the first or the newest is shown. */
  picked?: number;
  /** Whether the table should scroll to it. Not when it was picked by scrolling away from it. */
  revealsPicked?: boolean;
  /** Whether the table and the result keep to the newest frame. */
  following: boolean;
  platform: PlatformName;
  filter: FrameFilter;
  /** The selected frame. */
  inspection?: Inspection;
  /** Its last result, kept while an edit makes the frame fail. */
  lastGood?: Inspection;
}

export const useSession = create<SessionView>(() => ({ following: false, platform: 'edgeiq', filter: NO_FILTER }));

export const engine = new EngineClient({
  state: (state) => state.translatorId === currentTranslator()?.id && useSession.setState({ state }),
  failed: (message) => showError(`The engine failed. Your work is saved: reload the page. ${message}`),
  replaced: () => showToast('The engine stopped, and was started again. Nothing is lost.'),
});

export function selectedIndexOf({ picked, following, state }: SessionView): number {
  const isPicked = picked !== undefined && (picked < (state?.frames ?? 0) || state?.input.reading);
  if (isPicked) return picked;
  return (following ? state?.input.lastMessage : state?.input.firstMessage) ?? 0;
}

/** A stale run's findings are about another text, so they are left out. */
export function problemsOf({ diagnostics, findings, stale }: SessionState): Diagnostic[] {
  const isNew = ({ code, range }: Diagnostic): boolean =>
    !range || !diagnostics.some((known) => known.code === code && known.range?.from === range.from);
  return stale ? diagnostics : [...diagnostics, ...findings.filter(isNew)];
}

export function selectFrame(index: number): void {
  useSession.setState({ picked: index, following: false, revealsPicked: true });
}

let stepping = Promise.resolve();

/** Each step starts from where the last one ended, however fast the keys come. */
export function stepFrames(step: number): void {
  const move = async (): Promise<void> =>
    selectFrame(await engine.ask('neighbourOf', selectedIndexOf(useSession.getState()), step));
  stepping = stepping.then(move).catch(showError);
}

export function showPlatform(platform: PlatformName): void {
  useSession.setState({ platform });
}

export function setFollowing(following: boolean): void {
  useSession.setState((view) => ({
    following,
    revealsPicked: false,
    picked: following ? undefined : selectedIndexOf(view),
  }));
}

export function setFilter(filter: FrameFilter): void {
  useSession.setState({ filter });
  engine.setFilter(filter.status === 'all' && filter.query.trim() === '' ? undefined : filter);
}

const inspect = latestOnly(async () => {
  const view = useSession.getState();
  if (!view.state) return;
  const inspection = await engine.ask('inspect', selectedIndexOf(view), view.platform);
  if (inspection.translatorId !== currentTranslator()?.id) return;
  useSession.setState(({ lastGood }) => {
    const isSameFrame =
      lastGood?.index === inspection.index && lastGood.preview.platform === inspection.preview.platform;
    return {
      inspection,
      lastGood: inspection.outcome?.status === 'ok' ? inspection : isSameFrame ? lastGood : undefined,
    };
  });
});

export function isLive({ input }: Translator): boolean {
  return input.source !== 'paste' && input.source !== 'file';
}

function follow(workspace: Workspace, before?: Workspace): void {
  const translator = translatorOf(workspace);
  const previous = before && translatorOf(before);
  const { gateway, devices } = workspace.project;
  if (translator?.id !== previous?.id || translator?.type !== previous?.type) {
    const givesReadings = translator && TRANSLATOR_TYPES[translator.type].gives === 'readings';
    useSession.setState({ following: false, platform: givesReadings ? 'twinit' : 'edgeiq', filter: NO_FILTER }, true);
    setFilter(NO_FILTER);
  }
  if (!translator) return;
  if (translator.id !== previous?.id || translator.input.source !== previous.input.source) {
    useSession.setState({ following: isLive(translator), picked: undefined });
  }
  if (translator.input !== previous?.input) useSession.setState({ lastGood: undefined });
  const isSameJob =
    translator === previous && gateway === before?.project.gateway && devices === before.project.devices;
  if (!isSameJob) engine.update({ translator, gateway, devices });
}

export function startSession(): void {
  useWorkspace.subscribe(follow);
  follow(useWorkspace.getState());
  useSession.subscribe((view, before) => {
    const moved = selectedIndexOf(view) !== selectedIndexOf(before) || view.platform !== before.platform;
    if (moved || view.state !== before.state) inspect();
  });
}
