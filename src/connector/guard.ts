import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

export interface Refusal {
  status: number;
  message: string;
}

/** For every request. A site that points its own name at this machine still sends that name as the Host. */
export function refuseStranger({ headers: { host, origin }, socket }: IncomingMessage): Refusal | undefined {
  const ownHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!ownHosts.includes(host ?? '')) return { status: 403, message: `The Host must be ${ownHosts.join(' or ')}.` };
  if (origin !== undefined && origin !== `http://${host}`) {
    return { status: 403, message: 'Only the app itself may ask, and the Origin is another.' };
  }
  return undefined;
}

/** For the relay. The token is no cookie, because a browser sends those to every port of the machine. */
export function refuseCall({ method, headers }: IncomingMessage, token: string): Refusal | undefined {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)];
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
    return { status: 401, message: "This launch's token is missing. Open the address that the connector printed." };
  }
  if (headers.origin === undefined) return { status: 403, message: 'The Origin is missing.' };
  return method === 'POST' ? undefined : { status: 405, message: 'A call is a POST.' };
}
