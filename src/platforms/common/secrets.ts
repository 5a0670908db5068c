// A project is a file that people share, so it never holds a credential.

import { isJsonObject, type Json } from '../../model/json.ts';

const SECRET_NAME =
  /passw(or)?d|passphrase|secret|token|jwt|credential|authorization|(api|app|private|access)[-_]?key/i;
const URL_WITH_LOGIN = /:\/\/[^/\s"]*@/;

/** Whether a text names a credential, or holds a URL with one. */
export function mentionsSecret(text: string): boolean {
  return SECRET_NAME.test(text) || URL_WITH_LOGIN.test(text);
}

export function isSecret(name: string, value: string): boolean {
  return SECRET_NAME.test(name) || URL_WITH_LOGIN.test(value) || /^"*(Bearer|Basic) \S+$/.test(value);
}

/** Leaves out each member or item that names or holds a credential. */
export function withoutSecrets(value: Json): Json {
  const isSafe = (member: Json): boolean => typeof member !== 'string' || !mentionsSecret(member);
  if (Array.isArray(value)) return value.filter(isSafe).map(withoutSecrets);
  if (!isJsonObject(value)) return value;
  const kept = [...value].filter(([key, member]) => isSafe(key) && isSafe(member));
  return new Map(kept.map(([key, member]) => [key, withoutSecrets(member)]));
}
