import { Plus } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { countOf } from '../../../model/text.ts';
import { freshId, STEP_METHODS, type Step, type StepMethod } from '../../../platforms/faircom/settings.ts';
import type { PlannedStep, PlannedTable } from '../../../platforms/faircom/types.ts';
import { Button } from '../../kit/Button.tsx';
import { Badge, Row, Spacer } from '../../kit/layout.tsx';
import { Menu, MenuItem } from '../../kit/Menu.tsx';
import type { Editor } from './editor.ts';
import styles from './faircom.module.css';
import { StepCard, targetsFor } from './StepCard.tsx';

const HINTS: Record<StepMethod, string> = {
  jsonToTableFields: 'JSON to fields',
  jsonToDifferentTableFields: 'Copy to another table',
  tableFieldsToJson: 'Fields to JSON',
  javascript: 'Change record',
};

const FIRST_CODE =
  '// Runs on each insert. Change record.source_payload, or set record.<field>.\nconst payload = record.source_payload;\n';

function AutomaticStep({ step }: { step: PlannedStep | undefined }): ReactNode {
  return (
    step?.automatic && (
      <Row className={styles.automatic}>
        {step.name} <Badge>{step.method}</Badge>
        <span className="muted">fills {countOf(step.mappings.length, 'field')} that tags are assigned to</span>
      </Row>
    )
  );
}

export function Steps({ editor, planned }: { editor: Editor; planned: PlannedTable }): ReactNode {
  const table = editor.current('tables', planned.table);
  const { steps } = table;
  const { pipeline } = planned;
  const [targetTable = ''] = Object.keys(targetsFor(editor, table.id));
  const put = (changed: Step[]): void => editor.put('tables', { ...table, steps: changed });
  const add = (method: StepMethod): void => {
    const id = freshId(`${table.id}:step`, steps);
    const content =
      method === 'javascript'
        ? { code: FIRST_CODE, mappings: [] }
        : { code: '', mappings: [{ recordPath: '', fieldName: '' }] };
    put([...steps, { id, name: id.slice(table.id.length + 1), method, targetTable, ...content }]);
  };
  const remove = (at: number): void => {
    const tables = editor.settings.tables.map((other) =>
      other === table ? { ...table, steps: steps.toSpliced(at, 1) } : other,
    );
    editor.discard({ tables });
  };
  return (
    <>
      <Row>
        <h3>Steps, run in order on each insert</h3>
        <Spacer />
        <Menu align="end" trigger={<Button icon={Plus}>Add step</Button>}>
          {STEP_METHODS.map((method) => {
            const lacksTable = method === 'jsonToDifferentTableFields' && !targetTable;
            return (
              <MenuItem
                key={method}
                disabled={lacksTable}
                hint={lacksTable ? 'Add a table first' : HINTS[method]}
                onSelect={() => add(method)}
              >
                {method}
              </MenuItem>
            );
          })}
        </Menu>
      </Row>
      <AutomaticStep step={pipeline[0]} />
      {steps.map((step, at) => {
        const position = pipeline.findIndex(({ id }) => id === step.id);
        const moveTo = (to: number): (() => void) | undefined =>
          steps[to] && (() => put(steps.toSpliced(at, 1).toSpliced(to, 0, step)));
        return (
          <Fragment key={step.id}>
            <StepCard
              editor={editor}
              planned={planned}
              step={step}
              onChange={(changed) => put(steps.with(at, changed))}
              onUp={moveTo(at - 1)}
              onDown={moveTo(at + 1)}
              onRemove={() => remove(at)}
            />
            {position >= 0 && <AutomaticStep step={pipeline[position + 1]} />}
          </Fragment>
        );
      })}
    </>
  );
}
