import { create } from 'zustand';

export type DockTab = 'frames' | 'problems' | 'samples' | 'plot' | 'console';

export const useDockTab = create<DockTab>(() => 'frames');

export function showDockTab(tab: DockTab): void {
  useDockTab.setState(tab, true);
}
