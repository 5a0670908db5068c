import { findMatches, inspectPattern } from '../../../go/regexp.ts';
import { findZone } from '../../../go/time-zones.ts';
import type { HostFunctions } from '../../../sandbox/instance.ts';

/** What packages leave to the host: it has the time zone database, and runs a regular expression far faster. */
const SERVICES = { findZone, inspectPattern, findMatches };

export type HostServices = typeof SERVICES;

export const PACKAGE_HOST_FUNCTIONS: HostFunctions = Object.fromEntries(
  Object.entries(SERVICES).map(([name, service]) => [
    name,
    (text: string) => JSON.stringify(Reflect.apply(service, undefined, JSON.parse(text)) ?? null),
  ]),
);
