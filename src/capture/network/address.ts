import * as z from 'zod/mini';

/** A URL as it was typed, apart from what may be a secret. */
export interface SplitAddress {
  /** Without the user, password, query and fragment, so it may be stored. */
  address: string;
  user: string;
  password: string;
  /** With its `?`, or empty. It often holds a key. */
  query: string;
}

/**
 * Not by `URL`, which refuses an address that is unfinished, and reads a password with a `/`, `?` or `#` in it as
 * a port and a path. Only in an HTTP URL may an `@` after the host and a slash belong to the path.
 */
const PARTS =
  /^([a-z][\w+.-]*:\/\/)?(?:(?!(?<=^https?:\/\/)[^:/?#@]*(?::\d+)?[/?])([^:]*)(?::(.*))?@)?([^?#]*)(\?[^#]*)?/is;

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function splitAddress(typed: string): SplitAddress {
  const [, scheme = '', user = '', password = '', rest = '', query = ''] = PARTS.exec(typed.trim()) ?? [];
  return { address: scheme + rest, user: unescaped(user), password: unescaped(password), query };
}

/** The certificates alone, since a PEM file may hold a private key too. */
export function certificatesIn(pem: string): string {
  return pem.match(/-----BEGIN CERTIFICATE-----[\s\w+/=]+-----END CERTIFICATE-----/g)?.join('\n') ?? '';
}

const cleaned = (clean: (text: string) => string): z.ZodMiniDefault<z.ZodMiniString> =>
  z._default(z.string().check(z.overwrite(clean)), '');

/** Stored settings. Each sheds its secrets on being read, so one in a hand-written project goes no further. */
export const addressSchema = cleaned((typed) => splitAddress(typed).address);
export const caSchema = cleaned(certificatesIn);
