import { InputError, messageOf } from '../../model/diagnostic.ts';
import { HTTP, waitAskedBy } from '../../platforms/common/api/client.ts';
import type { HttpRequest, Send } from '../../platforms/common/api/contract.ts';
import { type PollSink, pollEvery } from './loop.ts';

/** `Name: value`, one a line. No message quotes a line, which may hold a secret. */
export function readHeaders(text: string): Record<string, string> {
  const entries = text.split(/\r\n?|\n/).flatMap((line, at) => {
    const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+)\s*:(.*)$/.exec(line.trim()) ?? [];
    if (name) return [[name, value.trim()]];
    if (line.trim() === '') return [];
    throw new InputError(`Line ${at + 1} of the headers is not written as Name: value.`);
  });
  return Object.fromEntries(entries);
}

/** Every response is a message, whatever its status, as it is for a gateway's HTTP listener. */
export function pollHttp(send: Send, request: HttpRequest, seconds: number, sink: PollSink): Promise<void> {
  return pollEvery(seconds, sink.signal, async () => {
    const reply = await send(request).catch((error) => {
      // The connector would refuse the same request again, or is gone.
      if (error.kind === 'refused' || error.kind === 'absent') throw error;
      if (!sink.signal.aborted) sink.setProblem(messageOf(error));
    });
    if (!reply) return undefined;
    const response = { statusCode: reply.status, contentType: reply.headers['content-type'] ?? '' };
    await sink.record([{ kind: 'message', time: Date.now(), bytes: reply.body, origin: { response } }]);
    const wait = reply.status >= HTTP.tooMany ? waitAskedBy(reply) : undefined;
    const redirects = reply.status >= HTTP.redirect && reply.headers.location !== undefined;
    const remark = wait ? `asks for a wait of ${wait} s` : redirects ? 'redirects, which is not followed' : undefined;
    sink.setProblem(remark && `The server answered ${reply.status}, and ${remark}.`);
    return wait;
  });
}
