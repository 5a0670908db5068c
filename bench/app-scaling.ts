/** Every target, framer, import, export, filter and plot in the app, small and large, by the clock. */
import { button } from '../e2e/support/serial-panel.ts';
import type { Studio } from '../e2e/support/studio.ts';
import { parseFrameOption } from '../src/capture/options.ts';
import { PLATFORMS, type PlatformName } from '../src/model/platform.ts';
import { countOf } from '../src/model/text.ts';
import {
  allOk,
  chooseFile,
  DOCK,
  inBrowser,
  loadReader,
  openInput,
  openStudio,
  readings,
  type Stopwatch,
  startAt,
} from './app.ts';
import { CAPTURE, csvTranslator, INPUTS, type Input, TRANSLATOR_FILES, wideProject } from './inputs.ts';
import { GROWTH, type Row, scalingRow } from './measure.ts';
import { type Timing, timeFilters, timePlot } from './views.ts';

/** The small sizes. */
const SIZES = { record: 10_000, field: 100, translator: 200 };
/** The exported file that each platform imports again, if it has several. Twinit's opens another translator, so it is last. */
const SETTINGS_FILES: [PlatformName, string?][] = [
  ['astarte', 'Interface'],
  ['faircom'],
  ['everysense'],
  ['twinit', 'Script item'],
];
const TOAST = '[aria-live] [role=status]';

type Steps = (studio: Studio, size: number) => AsyncIterable<Timing>;

async function dismissToasts({ page }: Studio): Promise<void> {
  await page.locator(`${TOAST} [aria-label=Dismiss]`).evaluateAll((all) => {
    for (const one of all) (one as HTMLElement).click();
  });
}

/** From the click to the browser's download, which the page's clock cannot see. */
async function timeDownload({ page }: Studio, action: () => Promise<unknown>): Promise<number> {
  const [download, stopwatch] = await Promise.all([page.waitForEvent('download'), startAt(page, action)]);
  await download.path();
  return stopwatch('body');
}

async function timeInput(studio: Studio, { write, frame, options }: Input, records: number): Promise<number> {
  const framing = frame ? parseFrameOption(frame) : null;
  await studio.load({ ...csvTranslator(options), input: { source: 'file', framing } });
  return (await openInput(studio, write(records)))(DOCK, allOk(records));
}

async function importFile(studio: Studio, text: string): Promise<Stopwatch> {
  await dismissToasts(studio);
  await studio.menu('Translator', 'Import…');
  return chooseFile(button(studio.dialog, 'Choose a file…'), 'file.json', text);
}

async function timeExportDialog(studio: Studio, item: string): Promise<number> {
  const stopwatch = await startAt(studio.page, () => studio.menu('Export', item));
  const seconds = await stopwatch('[role=dialog] button', /^Download$/);
  await button(studio.dialog, 'Close').click();
  return seconds;
}

const results: Steps = async function* (studio, frames) {
  await loadReader(studio, 'file');
  await (await openInput(studio, readings(0, frames)))(DOCK, allOk(frames));
  const timeResults = async (format: string): Promise<number> => {
    await dismissToasts(studio);
    return (await startAt(studio.page, () => studio.menu('Export', format)))(TOAST, /^Wrote [1-9][\d,]* results\./);
  };
  yield ['Export CSV', await timeResults('CSV')];
  for (const { tab, target } of Object.values(PLATFORMS)) {
    await studio.tab(tab);
    yield [`Target ${target}, as NDJSON`, await timeResults('NDJSON')];
  }
  await studio.tab(PLATFORMS.edgeiq.tab);
  await dismissToasts(studio);
  yield* timeFilters(studio, frames);
  yield* timePlot(studio);
};

const inputs: Steps = async function* (studio, records) {
  for (const [what, input] of Object.entries(INPUTS)) {
    yield [what, await timeInput(studio, input, records)];
    if (input === CAPTURE)
      yield [
        'Export a capture file',
        await timeDownload(studio, () => button(studio.bytes, 'Save the capture').click()),
      ];
  }
};

const platforms: Steps = async function* (studio, fields) {
  await (await importFile(studio, wideProject(fields)))(DOCK, allOk(10));
  for (const { title } of Object.values(PLATFORMS))
    yield [`Export for ${title}`, await timeExportDialog(studio, `${title}…`)];
  for (const [platform, file] of SETTINGS_FILES) {
    const { title, tab } = PLATFORMS[platform];
    const text = await studio.exported(`${title}…`, file);
    await studio.tab(tab);
    await dismissToasts(studio);
    await button(studio.result, 'Import…').click();
    const stopwatch = await chooseFile(button(studio.dialog, 'Choose a file…'), 'settings', text);
    yield [`Import from ${title}`, await stopwatch(TOAST, /^Imported/)];
    await studio.page.keyboard.press('Escape');
  }
};

const translators: Steps = async function* (studio, count) {
  for (const [what, write] of Object.entries(TRANSLATOR_FILES)) {
    await studio.load(csvTranslator());
    const stopwatch = await importFile(studio, write(count));
    await stopwatch(TOAST, /^(Opened|Imported)/);
    yield [`Import ${what}, until saved`, await stopwatch('header span', /^Saved$/)];
  }
  yield ['Export a project', await timeDownload(studio, () => studio.menu('Project', 'Save as a file'))];
  yield ['Export all for EdgeIQ', await timeExportDialog(studio, 'All EdgeIQ')];
};

async function* compare(studio: Studio, unit: keyof typeof SIZES, steps: Steps): AsyncGenerator<Row> {
  const size = SIZES[unit];
  const small = new Map<string, number>();
  // The first round loads the code and warms it up.
  for (let round = 0; round < 2; round++)
    for await (const [what, seconds] of steps(studio, size)) small.set(what, seconds);
  for await (const [what, seconds] of steps(studio, size * GROWTH))
    yield scalingRow(what, countOf(size, unit), small.get(what) as number, seconds);
}

export function appScalingRows(): AsyncIterable<Row> {
  return inBrowser(async function* (context, url) {
    const studio = await openStudio(context, url);
    yield* compare(studio, 'record', results);
    yield* compare(studio, 'record', inputs);
    yield* compare(studio, 'field', platforms);
    yield* compare(studio, 'translator', translators);
  });
}
