import type * as Regexp from '../../../go/regexp.ts';
import { findZone } from '../../../go/time-zones.ts';
import type { HostFunctions } from '../../../sandbox/instance.ts';

/** What packages leave to the host: it has the time zone database, and runs a regular expression far faster. */
export type HostServices = { findZone: typeof findZone } & Pick<typeof Regexp, 'inspectPattern' | 'findMatches'>;

/** The engine for regular expressions is larger than the compiler, so only a script that may use it waits for it. */
export async function packageHostFunctions(mayUseRegexp: boolean): Promise<HostFunctions> {
  const services = { findZone, ...(mayUseRegexp && (await import('../../../go/regexp.ts'))) };
  return Object.fromEntries(
    Object.entries(services).map(([name, service]) => [
      name,
      (text: string) => JSON.stringify(Reflect.apply(service, undefined, JSON.parse(text)) ?? null),
    ]),
  );
}
