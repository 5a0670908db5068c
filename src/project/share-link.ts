import { fromByteString, toByteString } from '../model/bytes.ts';
import { InputError } from '../model/diagnostic.ts';
import { formatSize } from '../model/limits.ts';
import { fromDocument, toDocument } from './file.ts';
import { createProject, type Project, type Translator } from './schema.ts';

/** Chromium opens no longer address. */
const MOST_LINK_LENGTH = 2_000_000;
/** A short link can unpack to gigabytes. */
const MOST_UNPACKED_BYTES = 16 * 1024 * 1024;

/** Only what decides the samples' results. Captures, endpoints, platform mappings and remote ids stay at home. */
function sharedPart({ gateway, devices }: Project, translator: Translator, withPastedInput: boolean): Project {
  const { name, type, cloud, source, dataSourceId, csvDelimiter, listener, samples, decoder } = translator;
  const { text, notation, framing, checksum, skipLines } = translator.input;
  const input = { text: withPastedInput ? text : '', notation, framing, checksum, skipLines };
  const translators = [{ name, type, cloud, source, dataSourceId, csvDelimiter, listener, samples, decoder, input }];
  return createProject({ name, gateway, devices: type === 'csv' ? devices : [], translators });
}

/** Text for a URL's fragment, which a browser sends to no server. Throws an `InputError`. */
export async function packShared(project: Project, translator: Translator, withPastedInput: boolean): Promise<string> {
  const json = new Blob([JSON.stringify(toDocument(sharedPart(project, translator, withPastedInput)))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const text = btoa(toByteString(new Uint8Array(packed)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  if (text.length > MOST_LINK_LENGTH || json.size > MOST_UNPACKED_BYTES)
    throw new InputError('This is too much for a link. Save the project as a file instead.');
  return text;
}

/** Throws an `InputError`. */
export async function unpackShared(text: string): Promise<Project> {
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  let document: unknown;
  try {
    const packed = new Blob([fromByteString(atob(text.replaceAll('-', '+').replaceAll('_', '/')))]);
    document = await new Response(
      packed.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(capped),
    ).json();
  } catch {
    if (size > MOST_UNPACKED_BYTES)
      throw new InputError(`The link holds more than the limit of ${formatSize(MOST_UNPACKED_BYTES)}.`);
    throw new InputError('The link is damaged. Was it cut short when it was copied?');
  }
  return fromDocument(document);
}
