import { InputError } from '../../model/diagnostic.ts';
import type { PlatformInput } from '../../model/platform.ts';
import { surveyOf } from '../../model/survey.ts';
import { readFrame } from './event.ts';
import { Mapping } from './mapping.ts';
import { isRealm } from './names.ts';
import type { AstarteSettings } from './settings.ts';
import { resolveSetup, type Setup } from './setup.ts';

/** What the preview and the export both work from, so that they cannot disagree. */
export interface Plan extends Setup {
  readsEvents: boolean;
  mapping: Mapping;
}

function realmOfSample(bytes: Uint8Array): string | undefined {
  try {
    const [first] = readFrame({ kind: 'message', time: 0, bytes });
    const realm = first && 'event' in first ? first.event.realm : undefined;
    return realm && isRealm(realm) ? realm : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function makePlan({ settings, translator, context, survey }: PlatformInput<AstarteSettings>): Plan {
  const readsEvents = translator.type === 'astarte_event';
  const realm = readsEvents && context.sample ? realmOfSample(context.sample) : undefined;
  const setup = resolveSetup(settings, { translatorName: translator.name, readsEvents, realm });
  const mapping = readsEvents ? new Mapping([], surveyOf([])) : new Mapping(settings.fields, survey);
  return { ...setup, readsEvents, mapping, problems: [...setup.problems, ...mapping.problems] };
}
