import { testContext } from '../e2e/support/fixtures.ts';
import { reportOf } from '../e2e/support/platform-rig.ts';
import { parseJson } from '../src/model/json-parser.ts';
import { surveyOf } from '../src/model/survey.ts';
import { astarte } from '../src/platforms/astarte/platform.ts';
import { astarteSettingsSchema } from '../src/platforms/astarte/settings.ts';
import { everysense } from '../src/platforms/everysense/platform.ts';
import { everysenseSettingsSchema } from '../src/platforms/everysense/settings.ts';

const FIELDS_A_RUN = 300_000;

/** The best of three runs, in CPU time. */
function measure(work: () => void): number {
  const times = Array.from({ length: 3 }, () => {
    const before = process.cpuUsage();
    work();
    return process.cpuUsage(before).user;
  });
  return Math.min(...times);
}

for (const fields of [6, 1000]) {
  const payloads = Array.from({ length: FIELDS_A_RUN / fields }, (_, frame) => {
    const values = [frame, frame / 8, `text ${frame}`];
    return JSON.stringify(Object.fromEntries(Array.from({ length: fields }, (_, at) => [`f${at}`, values[at % 3]])));
  });
  const reports = payloads.map((payload) => reportOf(payload));
  const translator = { name: 'bench', type: 'anko' as const, cloud: false, source: '' };
  const input = { translator, context: testContext(), survey: surveyOf(reports.slice(0, 1000)) };
  const targets = {
    flow: await astarte.createTarget({ ...input, settings: astarteSettingsSchema.parse({}) }),
    everysense: await everysense.createTarget({ ...input, settings: everysenseSettingsSchema.parse({}) }),
  };
  const parsing = measure(() => payloads.forEach(parseJson));
  for (const [name, target] of Object.entries(targets)) {
    const time = measure(() => {
      for (const report of reports) target.convert([report]);
    });
    const each = `${(time / FIELDS_A_RUN).toFixed(2)} µs a field`;
    console.log(
      `${name}, ${fields} fields a report: ${each}, ${(time / parsing).toFixed(1)} times parsing the payload`,
    );
  }
}
