import type { Platform, PlatformName } from '../model/platform.ts';
import type { PlatformSettings } from '../project/schema.ts';

const PLATFORM_LOADERS: { [Name in PlatformName]: () => Promise<Platform<PlatformSettings[Name]>> } = {
  edgeiq: async () => (await import('../platforms/edgeiq/platform.ts')).edgeiq,
  twinit: async () => (await import('../platforms/twinit/platform.ts')).twinit,
  astarte: async () => (await import('../platforms/astarte/platform.ts')).astarte,
  faircom: async () => (await import('../platforms/faircom/platform.ts')).faircom,
  everysense: async () => (await import('../platforms/everysense/platform.ts')).everysense,
};

export function loadPlatform<Name extends PlatformName>(name: Name): Promise<Platform<PlatformSettings[Name]>> {
  return PLATFORM_LOADERS[name]();
}
