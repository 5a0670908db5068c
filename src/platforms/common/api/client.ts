import { messageOf } from '../../../model/diagnostic.ts';
import type { Json } from '../../../model/json.ts';
import { tryParseJson } from '../../../model/json-parser.ts';
import { decodeText } from '../../../model/text.ts';
import type { Answer, Call, HttpReply, Send, ShownReply } from './contract.ts';

/**
 * `expired`: the server no longer takes the credentials. `failed`: it refused, or was never reached.
 * `unsure`: it may have acted on the request, or may still do so.
 */
export type FailureKind = 'expired' | 'failed' | 'unsure';

export class ApiError extends Error {
  override name = 'ApiError';

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly reply?: ShownReply,
    /** How long the server asks to be left alone. */
    readonly waitSeconds?: number,
  ) {
    super(message);
  }
}

export function isExpired(error: unknown): boolean {
  return error instanceof ApiError && error.kind === 'expired';
}

/** What sets one platform's replies apart from another's. */
export interface Dialect {
  title: string;
  /** The server's own words, in the body of a failure. */
  explain(json: Json): string | undefined;
  /** For a platform that reports failures inside a 200. */
  judge?(json: Json): FailureKind | undefined;
}

export const HTTP = { redirect: 300, unauthorized: 401, notFound: 404, tooMany: 429, serverFault: 500 } as const;
/** A proxy gave up on the server behind it, which may still be at work. */
const PROXY_FAULTS = [502, 504];
const LONGEST_QUOTE = 300;
const BLANK = '•••';

export function waitAskedBy({ headers }: HttpReply): number | undefined {
  const asked = headers['retry-after'] ?? '';
  const seconds = /^\d+$/.test(asked) ? Number(asked) : Math.ceil((Date.parse(asked) - Date.now()) / 1000);
  return seconds > 0 ? seconds : undefined;
}

function kindOfStatus(status: number): FailureKind {
  if (status === HTTP.unauthorized) return 'expired';
  return PROXY_FAULTS.includes(status) ? 'unsure' : 'failed';
}

function quote(text: string): string {
  const line = text
    .slice(0, 10 * LONGEST_QUOTE)
    .replace(/(?:<[^<>]*>|\s)+/g, ' ')
    .trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

/** Speaks JSON to a platform. None of the `secrets` shows in what it gives to be displayed. */
export function jsonClient(send: Send, dialect: Dialect, secrets: readonly string[] = []): Call {
  const blank = (text: string): string =>
    secrets.reduce((rest, secret) => (secret ? rest.replaceAll(secret, BLANK) : rest), text);

  return async ({ method, path, headers, body }): Promise<Answer> => {
    const types = { Accept: 'application/json', ...(body !== undefined && { 'Content-Type': 'application/json' }) };
    const reply = await send({ method, path, body, headers: { ...types, ...headers } }).catch((error) => {
      const neverLeft = error.kind === 'refused' || error.kind === 'unreachable';
      throw new ApiError(neverLeft ? 'failed' : 'unsure', blank(messageOf(error)));
    });
    const { status } = reply;
    const text = decodeText(reply.body);
    const json = text.trim() === '' ? null : tryParseJson(text);
    const shown = { status, text: blank(text) };
    const isSuccess = status >= 200 && status < HTTP.redirect;
    if (isSuccess && json === undefined) {
      throw new ApiError('unsure', `The reply is not JSON. Is the base URL that of ${dialect.title}'s API?`, shown);
    }
    const verdict = dialect.judge?.(json ?? null);
    const kind = isSuccess || verdict === 'expired' ? verdict : kindOfStatus(status);
    if (!kind) return { ...shown, json: json ?? null };

    const wait = waitAskedBy(reply);
    const words = blank(dialect.explain(json ?? null) ?? '') || quote(shown.text);
    const sentences = [
      `${dialect.title} ${isSuccess ? 'refused' : `answered ${status}`}${words && ': '}${words.replace(/\.$/, '')}.`,
      reply.headers.location && `It redirects to ${blank(reply.headers.location)}, which is not followed.`,
      wait ? `Try again in ${wait} s.` : status === HTTP.tooMany && 'Wait before you try again.',
    ];
    throw new ApiError(kind, sentences.filter(Boolean).join(' '), shown, wait);
  };
}

export function withHeader(call: Call, name: string, value: string): Call {
  return (request) => call({ ...request, headers: { [name]: value } });
}

/** Undefined for a 404. */
export async function getIfThere(call: Call, path: string): Promise<Answer | undefined> {
  try {
    return await call({ method: 'GET', path });
  } catch (error) {
    if (error instanceof ApiError && error.reply?.status === HTTP.notFound) return undefined;
    throw error;
  }
}

/** For a success that lacks what the next request needs. */
export function unexpected(reply: ShownReply, missing: string): ApiError {
  return new ApiError('unsure', `The reply holds no ${missing}.`, { status: reply.status, text: reply.text });
}
