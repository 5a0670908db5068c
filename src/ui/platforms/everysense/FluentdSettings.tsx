import type { ReactNode } from 'react';
import { LARGEST_COUNT, SOURCE_DEFAULTS, type SourceSettings } from '../../../platforms/everysense/settings.ts';
import { CodeBlock } from '../../kit/code.tsx';
import { Checkbox, Field, IntegerInput, Select } from '../../kit/fields.tsx';
import { FieldGrid, Row } from '../../kit/layout.tsx';
import { OverrideInput } from '../common/controls.tsx';
import type { SettingsProps } from './settings-props.ts';

const FROM_ENVIRONMENT = 'From environment';
const STAGE_TITLES = { record: 'Records', events: 'Events', upload: 'Upload bodies' };
const COUNTS = [
  ['pollingInterval', 'Poll every (s)'],
  ['interval', 'Longest window (s)'],
  ['limit', 'Rows a poll'],
] as const;

export function SetupFields({ detail: { tags }, settings, change }: SettingsProps): ReactNode {
  const texts = [
    ['matchTag', 'Match tag', tags.match],
    ['filterTag', 'Filter tag', tags.filter],
    ['loginName', 'Login name', FROM_ENVIRONMENT],
    ['timeZone', "fluentd's time zone", 'UTC'],
    ['url', 'Server URL', "The plugin's own"],
  ] as const;
  return (
    <>
      <FieldGrid>
        {texts.map(([key, label, proposal]) => (
          <Field key={key} label={label}>
            <OverrideInput value={settings[key]} proposal={proposal} onChange={(text) => change({ [key]: text })} />
          </Field>
        ))}
        <Field label="Exported results are">
          <Select options={STAGE_TITLES} value={settings.stage} onChange={(stage) => change({ stage })} />
        </Field>
      </FieldGrid>
      <p className="muted">
        The password and the device id are never stored. The export reads them from fluentd's environment.
      </p>
    </>
  );
}

export function SourceFields({
  detail: { tags, pollRequests },
  settings: { source },
  change,
}: SettingsProps): ReactNode {
  const set = (changes: Partial<SourceSettings>): void => change({ source: { ...source, ...changes } });
  const readsRecipe = source.reads === 'recipe';
  return (
    <>
      <FieldGrid>
        <Field label="Source tag">
          <OverrideInput value={source.tag} proposal={tags.source} onChange={(tag) => set({ tag })} />
        </Field>
        <Field label="Reads">
          <Select
            options={{ recipe: 'A recipe', device: 'A device' }}
            value={source.reads}
            onChange={(reads) => set({ reads })}
          />
        </Field>
        {readsRecipe && (
          <Field label="Recipe id">
            <OverrideInput
              value={source.recipeId}
              proposal={FROM_ENVIRONMENT}
              onChange={(recipeId) => set({ recipeId })}
            />
          </Field>
        )}
        <Field label="From">
          <OverrideInput value={source.from} proposal="Start-up" onChange={(from) => set({ from })} />
        </Field>
        {COUNTS.map(([key, label]) => (
          <Field key={key} label={label}>
            <IntegerInput
              min={1}
              max={LARGEST_COUNT}
              value={source[key] ?? SOURCE_DEFAULTS[key]}
              onChange={(count) => set({ [key]: count })}
            />
          </Field>
        ))}
      </FieldGrid>
      {readsRecipe && (
        <Row>
          <Checkbox
            label="Keep data on the server"
            value={source.keep ?? SOURCE_DEFAULTS.keep}
            onChange={(keep) => set({ keep })}
          />
          <Checkbox
            label="Inline farm_uuid"
            value={source.inline ?? SOURCE_DEFAULTS.inline}
            onChange={(inline) => set({ inline })}
          />
        </Row>
      )}
      <h4>Its requests over two polls</h4>
      <CodeBlock text={pollRequests.join('\n')} />
    </>
  );
}
