import type { Survey } from '../../model/survey.ts';
import { fieldKey, fieldLabel } from '../../platforms/common/fields.ts';
import type { Run } from '../session/run.ts';
import { DetailScan, isInView, type Selection } from './detail.ts';
import { type Axis, type FieldFacts, type Plot, type PlotRequest, placeOn, type Series, type Span } from './types.ts';

/** How long a question waits for detail, before it answers with what there is. Each answer is drawn, which takes time too. */
const WAIT_MS = { first: 60, again: 250 };
const scans = new WeakMap<Run, DetailScan>();

function factsOf({ overview }: Run, { fields, reports }: Survey): FieldFacts[] {
  return fields.flatMap(({ path, kinds, count }) => {
    const key = fieldKey(path);
    const record = overview.fields.get(key);
    if (!record) return [];
    const { least, most, nulls, isPlottable } = record;
    const range = least && most && { least: least.number.text, most: most.number.text };
    return { key, name: fieldLabel(path), kinds, range, missing: reports - count + nulls, isPlottable };
  });
}

async function seriesOf(
  run: Run,
  selection: Selection,
): Promise<Pick<Plot, 'series' | 'isComplete'> & { coarse: Series[] }> {
  const { path, device, zoom } = selection;
  const traces = run.overview.fields.get(fieldKey(path))?.traces;
  const isChosen = (series: Series): boolean => device === undefined || series.device === device;
  const coarse = traces?.series().filter(isChosen) ?? [];
  const known = scans.get(run);
  known?.pause();
  if (coarse.length > 0 && (!zoom || traces?.hasEveryPoint)) return { series: coarse, coarse, isComplete: true };

  const devices = device !== undefined && coarse.length === 0 ? [device] : (traces?.devices ?? []);
  const isSame = known && JSON.stringify(known.selection) === JSON.stringify(selection);
  const scan = isSame ? known : new DetailScan(run, selection, devices);
  scans.set(run, scan);
  await Promise.race([
    scan.read(),
    new Promise((resolve) => setTimeout(resolve, isSame ? WAIT_MS.again : WAIT_MS.first)),
  ]);

  // The overview stands in for the frames that have not been read yet.
  const series = scan.traces.series().map((fine) => {
    const rest = coarse
      .find(({ colour }) => colour === fine.colour)
      ?.points.filter((point) => point.frame >= scan.scanned && isInView(selection, point));
    return { ...fine, points: [...fine.points, ...(rest ?? [])] };
  });
  return { series, coarse, isComplete: !scan.hasWork };
}

/** Of the points, or else of the whole run. */
function extentOf({ overview, outcomes }: Run, series: readonly Series[], axis: Axis): Span {
  const places = series.flatMap(({ points }) => points.map((point) => placeOn(axis, point)));
  const whole =
    axis === 'time' ? overview.blockTimes.flatMap((span) => (span ? [span.from, span.to] : [])) : [1, outcomes.length];
  const known = places.length > 0 ? places : whole;
  const [from, to] = [Math.min(...known), Math.max(...known)];
  return from < to ? { from, to } : { from: from - 1, to: to + 1 };
}

export async function plotOf(run: Run, request: PlotRequest): Promise<Plot> {
  const survey = run.surveyor.survey();
  const fields = factsOf(run, survey);
  const plottable = fields.filter(({ isPlottable }) => isPlottable);
  const field =
    plottable.find(({ key }) => key === request.field) ?? plottable.find(({ range }) => range) ?? plottable[0];
  const device = survey.devices.find((name) => name === request.device);
  const axis = request.axis ?? run.overview.naturalAxis;
  const chosen = { fields, devices: survey.devices, field, device, axis };
  if (!field) return { ...chosen, series: [], extent: extentOf(run, [], axis), isComplete: true };
  const { series, coarse, isComplete } = await seriesOf(run, {
    path: JSON.parse(field.key),
    device,
    axis,
    zoom: request.zoom,
  });
  const extent = extentOf(run, request.zoom ? coarse : series, axis);
  return { ...chosen, series: series.filter(({ points }) => points.length > 0), extent, isComplete };
}
