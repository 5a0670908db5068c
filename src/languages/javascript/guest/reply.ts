import { callHost } from '../../../sandbox/guest/bridge.ts';
import { okReply, REPLY } from '../../common/reply.ts';
import { lossyTexts } from './serialize.ts';

export function refuse(message: string): string {
  return REPLY.failed + message;
}

/** Passes on the script's JSON text, unless a value was lost in making it. */
export function acceptText(text: string, mfrId = ''): string {
  if (lossyTexts.length > 0) {
    const included = lossyTexts.find((lossy) => text.includes(lossy.text));
    if (included) return refuse(included.message);
    if (text.includes('null')) callHost('warn', `JSON.stringify lost a value: ${lossyTexts[0]?.message}`);
  }
  return okReply(mfrId, text);
}

export function describeValue(value: unknown): string {
  if (value === undefined || value === null) return value === null ? 'null' : 'nothing';
  if (value instanceof Promise) return 'a promise';
  return typeof value === 'object' ? (Array.isArray(value) ? 'an array' : 'an object') : `a ${typeof value}`;
}
