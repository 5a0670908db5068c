import { type ReactNode, useId } from 'react';
import { countOf } from '../../../model/text.ts';
import { type SensorOverride, VALUE_TYPES } from '../../../platforms/everysense/settings.ts';
import type { MappedSensor } from '../../../platforms/everysense/types.ts';
import { Button } from '../../kit/Button.tsx';
import { Row } from '../../kit/layout.tsx';
import { showToast } from '../../kit/toasts.tsx';
import { LongTable, OverrideInput } from '../common/controls.tsx';
import { MappingCells } from '../common/MappingCells.tsx';
import { findOverride, withOverride } from '../common/overrides.ts';
import type { SettingsProps } from './settings-props.ts';

export function OutputMapping({
  detail: { sections, unlisted },
  settings: { outputs, listedOnly },
  change,
}: SettingsProps): ReactNode {
  if (sections.length === 0 && !listedOnly)
    return <p className="muted">Sensors appear here once a frame gives a report.</p>;
  // In an imported list `skip` stays set, so that a section with no other choice keeps its place.
  const notSkipped = listedOnly ? false : undefined;
  const addUnlisted = (): void =>
    change({ outputs: [...outputs, ...unlisted.map((inputName) => ({ inputName, skip: false }))] });
  const regenerate = (): void => {
    change({ outputs: [], listedOnly: false });
    showToast('Removed the imported mapping.', () => change({ outputs, listedOnly }));
  };
  return (
    <>
      <LongTable
        label="Output mapping"
        headings={['Upload input_name', 'output_name', 'type_of_value']}
        items={sections}
        textOf={({ inputName }) => inputName}
      >
        {({ inputName, proposedType }) => {
          const chosen = findOverride(outputs, { inputName });
          return (
            <MappingCells
              label={inputName}
              words={{ include: 'Upload', target: 'Output name' }}
              types={VALUE_TYPES}
              proposal={{ target: inputName, type: proposedType }}
              chosen={{ skip: chosen?.skip, target: chosen?.outputName, type: chosen?.type }}
              onChoose={({ skip = notSkipped, target, type }) =>
                change({ outputs: withOverride(outputs, { inputName }, { skip, outputName: target, type }) })
              }
            />
          );
        }}
      </LongTable>
      {listedOnly && (
        <Row>
          {unlisted.length > 0 && (
            <Button onClick={addUnlisted}>Add {countOf(unlisted.length, 'missing sensor')}</Button>
          )}
          <Button onClick={regenerate}>Use a generated mapping</Button>
        </Row>
      )}
    </>
  );
}

export function SensorFields({ detail: { sensors, dataClasses }, settings, change }: SettingsProps): ReactNode {
  const classList = useId();
  const choose = ({ field }: MappedSensor, choice: Partial<SensorOverride>): void =>
    change({ sensors: withOverride(settings.sensors, { field }, choice) });
  /** A generated section follows its sensor. An imported one keeps the name that the user is trying to match. */
  const rename = ({ field, label }: MappedSensor, name: string | undefined): void => {
    const [from, to] = [findOverride(settings.sensors, { field })?.name ?? label, name ?? label];
    const follows = !settings.listedOnly && !findOverride(settings.outputs, { inputName: to });
    const outputs = settings.outputs.map((output) =>
      follows && output.inputName === from ? { ...output, inputName: to } : output,
    );
    change({ outputs, sensors: withOverride(settings.sensors, { field }, { name }) });
  };
  return (
    <>
      <LongTable
        label="Sensor names, units and classes"
        headings={['sensor_name', 'unit', 'data_class_name']}
        items={sensors}
        textOf={({ label }) => label}
      >
        {(sensor) => {
          const { field, label } = sensor;
          const chosen = findOverride(settings.sensors, { field });
          return (
            <>
              <td title={`Payload field ${label}`}>
                <OverrideInput
                  aria-label={`Sensor name of ${label}`}
                  value={chosen?.name}
                  proposal={sensor.name}
                  onChange={(name) => rename(sensor, name)}
                />
              </td>
              <td>
                <OverrideInput
                  aria-label={`Unit of ${label}`}
                  value={chosen?.unit}
                  proposal={sensor.unit ?? ''}
                  onChange={(unit) => choose(sensor, { unit })}
                />
              </td>
              <td>
                <OverrideInput
                  aria-label={`Data class of ${label}`}
                  list={classList}
                  value={chosen?.dataClass}
                  proposal={sensor.dataClass ?? ''}
                  onChange={(dataClass) => choose(sensor, { dataClass })}
                />
              </td>
            </>
          );
        }}
      </LongTable>
      <datalist id={classList}>
        {dataClasses.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
