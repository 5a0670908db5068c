import type { AstarteSettings } from '../../../platforms/astarte/settings.ts';
import type { AstarteDetail } from '../../../platforms/astarte/types.ts';
import type { SettingsGroupProps } from '../common/overrides.ts';

export type SettingsProps = SettingsGroupProps<AstarteSettings, AstarteDetail>;
