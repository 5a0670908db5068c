import type { ReactNode } from 'react';
import { type EdgeIqSettings, STREAM_LISTENERS } from '../../../platforms/edgeiq/settings.ts';
import type { EdgeIqDetail } from '../../../platforms/edgeiq/types.ts';
import type { Translator } from '../../../project/schema.ts';
import { Field, IntegerInput, Select, TextInput } from '../../kit/fields.tsx';
import { FieldGrid } from '../../kit/layout.tsx';
import { updatePlatformSettings } from '../../state/workspace.ts';

/** How the gateway reaches the device, for an ingestor or a command's sender. */
export function ConnectionFields({
  translator,
  endpoint,
}: {
  translator: Translator;
  endpoint: EdgeIqDetail['endpoint'];
}): ReactNode {
  const settings = translator.platforms.edgeiq;
  const change = (changed: Partial<EdgeIqSettings>): void =>
    updatePlatformSettings('edgeiq', { ...settings, ...changed }, translator.id);
  return (
    <FieldGrid>
      {translator.listener.kind === 'stream' ? (
        <Field label="The gateway uses">
          <Select
            value={settings.streamListener}
            options={STREAM_LISTENERS}
            onChange={(streamListener) => change({ streamListener })}
          />
        </Field>
      ) : (
        <Field label="Poll interval">
          <IntegerInput
            min={1}
            max={1_000_000}
            value={settings.pollInterval}
            onChange={(pollInterval) => change({ pollInterval })}
          />
        </Field>
      )}
      <Field label={endpoint.title}>
        <TextInput
          mono
          placeholder={endpoint.sample}
          value={settings.endpoint}
          onChange={(text) => change({ endpoint: text })}
        />
      </Field>
    </FieldGrid>
  );
}
