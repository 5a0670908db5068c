import { InputError } from '../../model/diagnostic.ts';
import { stringMember } from '../../model/json.ts';
import { TRANSLATOR_TYPES, type TranslatorDefinition, type TranslatorType } from '../../model/translator.ts';
import type { Link, Session } from '../../platforms/common/api/contract.ts';
import { getResource, linkTo, listResources, TRANSLATORS } from '../../platforms/edgeiq/api/resources.ts';
import { importTranslators } from '../../platforms/edgeiq/translator-json.ts';

export interface RemoteTranslator {
  id: string;
  name: string;
  type: string;
  updated?: string;
  /** False for the types that EdgeIQ has built in, such as `orbcomm`. */
  canPull: boolean;
}

export async function listTranslators({ call }: Session): Promise<RemoteTranslator[]> {
  const listed = (await listResources(call, TRANSLATORS)).map(({ id, name, members }) => {
    const type = stringMember(members, 'type') ?? '';
    const canPull = TRANSLATOR_TYPES[type.toLowerCase() as TranslatorType]?.edgeiq !== undefined;
    return { id, name, type, updated: stringMember(members, 'updated_at'), canPull };
  });
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return listed.sort((a, b) => compare(a.name, b.name));
}

export interface Pulled {
  definition: TranslatorDefinition;
  link: Link;
}

/** Asks for it anew, since the list may be old. */
export async function pullTranslator({ call }: Session, id: string): Promise<Pulled> {
  const resource = await getResource(call, TRANSLATORS, id);
  if (!resource) throw new InputError('EdgeIQ no longer has that translator.');
  const [definition] = importTranslators(resource.members).translators as [TranslatorDefinition];
  return { definition, link: linkTo(TRANSLATORS, resource) };
}
