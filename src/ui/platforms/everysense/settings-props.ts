import type { EverySenseSettings } from '../../../platforms/everysense/settings.ts';
import type { EverySenseDetail } from '../../../platforms/everysense/types.ts';
import type { SettingsGroupProps } from '../common/overrides.ts';

export type SettingsProps = SettingsGroupProps<EverySenseSettings, EverySenseDetail>;
