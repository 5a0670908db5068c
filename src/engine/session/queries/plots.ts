import type { Plot, PlotRequest } from '../../plots/types.ts';
import type { Session } from '../session.ts';

/** Undefined while no version of the script has loaded. */
export async function plot({ run }: Session, request: PlotRequest): Promise<Plot | undefined> {
  return run && (await import('../../plots/plot.ts')).plotOf(run, request);
}
