import { once } from 'node:events';
import { type ClientRequest, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { formatSize } from '../model/limits.ts';
import { type CheckedAddress, causeOf, checkAddress, unreachable } from './address.ts';
import { readBody } from './read-body.ts';
import { type Address, ConnectorError, type HttpReply, type HttpRequest } from './types.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const MOST_REPLY_BYTES = 32 * 1024 * 1024;
/** These would let a request name another server, or hide a second request in its body. */
const RESERVED_HEADERS = /^(?:host|connection|content-length|transfer-encoding|upgrade)$/i;

/** A base URL that the user connected. Requests go to it and below it, and a redirect is never followed. */
export class HttpEndpoint {
  readonly #address: CheckedAddress;
  readonly #closed = new AbortController();

  constructor(address: Address) {
    this.#address = checkAddress(address, ['http', 'https']);
  }

  async request({ timeoutMs = DEFAULT_TIMEOUT_MS, ...request }: HttpRequest): Promise<HttpReply<string>> {
    const { url } = this.#address;
    const outgoing = this.#start(request);
    const end = (): unknown => outgoing.destroy(new Error('it was disconnected'));
    let [isConnected, isLate] = [false, false];
    const timer = setTimeout(() => {
      isLate = true;
      end();
    }, timeoutMs);
    this.#closed.signal.addEventListener('abort', end);
    outgoing.on('socket', (socket) =>
      socket.once(url.protocol === 'https:' ? 'secureConnect' : 'connect', () => {
        isConnected = true;
      }),
    );
    // Once the reply has begun, reading it reports the failure.
    outgoing.on('error', () => {});
    try {
      const [incoming] = await once(outgoing.end(request.body), 'response');
      return await readReply(incoming);
    } catch (error) {
      const lateness = `did not answer within ${timeoutMs / 1000} s`;
      if (!isConnected) throw unreachable(url, isLate ? `it ${lateness}` : causeOf(error));
      if (isLate) throw new ConnectorError('timeout', `${url.host} ${lateness}.`);
      throw new ConnectorError('broken', `The reply of ${url.host} could not be read: ${causeOf(error)}.`);
    } finally {
      clearTimeout(timer);
      this.#closed.signal.removeEventListener('abort', end);
    }
  }

  close(): void {
    this.#closed.abort();
  }

  #start({ method, path, headers = {}, body }: HttpRequest): ClientRequest {
    const target = this.#resolve(path);
    const reserved = Object.keys(headers).find((name) => RESERVED_HEADERS.test(name));
    if (reserved) throw new ConnectorError('refused', `The header ${reserved} cannot be set.`);
    const length = body === undefined ? {} : { 'Content-Length': Buffer.byteLength(body) };
    const send = target.protocol === 'https:' ? secureRequest : plainRequest;
    try {
      // A connection of its own, so that a failure tells whether the request can have arrived.
      return send(target, { method, headers: { ...headers, ...length }, agent: false, ...this.#address.tls });
    } catch (error) {
      throw new ConnectorError('refused', `${causeOf(error)}.`);
    }
  }

  #resolve(path: string): URL {
    const { url } = this.#address;
    if (path === '') return url;
    const folder = url.pathname.replace(/\/+$/, '');
    const start = path.startsWith('?') ? url.pathname : folder;
    const target = /^[/?]/.test(path) ? new URL(url.origin + start + path) : undefined;
    if (!target || !`${target.pathname}/`.startsWith(`${folder}/`)) {
      throw new ConnectorError('refused', `The path leads outside ${url.origin}${folder}, which was connected.`);
    }
    return target;
  }
}

async function readReply(incoming: IncomingMessage): Promise<HttpReply<string>> {
  const body = await readBody(incoming, MOST_REPLY_BYTES);
  if (!body) throw new Error(`it is over the limit of ${formatSize(MOST_REPLY_BYTES)}`);
  const headers = Object.entries(incoming.headersDistinct).map(([name, values = []]) => [name, values.join(', ')]);
  return { status: incoming.statusCode ?? 0, headers: Object.fromEntries(headers), body: body.toString('base64') };
}
