import type { ReactNode } from 'react';
import type { TwinitSettings } from '../../../platforms/twinit/settings.ts';
import type { TwinitDetail } from '../../../platforms/twinit/types.ts';
import { Field, TextArea, TextInput } from '../../kit/fields.tsx';
import { FieldGrid } from '../../kit/layout.tsx';
import { Notice } from '../../kit/Notice.tsx';
import type { SettingsGroupProps } from '../common/overrides.ts';

const NAMES = [
  ['scriptName', 'Script name'],
  ['scriptUserType', 'Script _userType'],
  ['configName', 'Config name'],
  ['configUserType', 'Config _userType'],
] as const;

export function ExportFields({
  settings,
  detail,
  change,
}: SettingsGroupProps<TwinitSettings, TwinitDetail>): ReactNode {
  return (
    <>
      <Notice severity="info">
        A namespace has only one telemetry config, so one script serves all of its devices.
      </Notice>
      <Field label="Namespace">
        <TextInput mono value={settings.namespace} onChange={(namespace) => change({ namespace })} />
      </Field>
      <FieldGrid>
        {NAMES.map(([key, label]) => (
          <Field key={key} label={label}>
            <TextInput
              placeholder={detail.proposed[key]}
              value={settings[key]}
              onChange={(name) => change({ [key]: name })}
            />
          </Field>
        ))}
      </FieldGrid>
      <Field label="Bindings, as JSON. Without any, the config serves every collection">
        <TextArea
          rows={3}
          placeholder='[{"collectionDesc": {"_userItemId": "…"}, "query": {}}]'
          value={settings.bindings}
          onChange={(bindings) => change({ bindings })}
        />
      </Field>
    </>
  );
}
