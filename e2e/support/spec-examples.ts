import { readReference } from './reference.ts';

/** The JSON object that starts after a phrase on a vendor's page. */
function objectAfter(page: string, phrase: string): string {
  const rest = page.slice(page.indexOf(phrase));
  const match = /^( *)\{$[\s\S]*?^\1\}/m.exec(rest);
  if (!page.includes(phrase) || !match) throw new Error(`The page has no object after "${phrase}".`);
  return match[0];
}

const edgeiq = readReference('specs/edgeiq-translators.txt');
const twinit = readReference('specs/twinit-normalization.txt');
const csvReport = JSON.parse(objectAfter(edgeiq, 'the translated report would look like this'));

export const CSV_EXAMPLE = {
  translator: objectAfter(edgeiq, 'complete JSON for this CSV translator'),
  record: `${/^(.*,TMP,.*)\\n$/m.exec(edgeiq)?.[1]}\n`,
  report: csvReport,
  device: { id: csvReport.device_id, name: csvReport.payload.device_name, uniqueId: '' },
};

export const NORMALIZATION_EXAMPLE = {
  script: twinit.slice(twinit.lastIndexOf('var functions = {')),
  message: objectAfter(twinit, 'Raw IoT input data'),
  output: JSON.parse(objectAfter(twinit, 'Normalized data output')),
};

export const ANKO_EXAMPLE = {
  translator: objectAfter(edgeiq, 'The full translator JSON'),
  message: '0001cd53e1825a01000000000000003ce441bc0000',
};
