import { Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '../../model/diagnostic.ts';
import { countOf } from '../../model/text.ts';
import type { Translator } from '../../project/schema.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Checkbox, TextArea } from '../kit/fields.tsx';
import { copyText } from '../kit/files.ts';
import { Notice } from '../kit/Notice.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { linkTo } from '../state/sharing.ts';
import { useWorkspace } from '../state/workspace.ts';

export function ShareDialog({ translator }: { translator: Translator }): ReactNode {
  const [withInput, setWithInput] = useState(false);
  const [made, setMade] = useState<{ withInput: boolean; link?: string; fault?: string }>();
  useEffect(() => {
    let isCurrent = true;
    linkTo(useWorkspace.getState().project, translator, withInput).then(
      (link) => isCurrent && setMade({ withInput, link }),
      (error) => isCurrent && setMade({ withInput, fault: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [translator, withInput]);

  const { link = '', fault } = made?.withInput === withInput ? made : {};
  const extras =
    translator.type === 'csv'
      ? ", its listener's sample values and the project's device list"
      : " and its listener's sample values";
  const footer = (
    <Button variant="primary" icon={Copy} disabled={link === ''} onClick={() => copyText(link)}>
      Copy the link
    </Button>
  );
  return (
    <Dialog
      title="Share as a link"
      description={`The link holds this translator, ${countOf(translator.samples.length, 'sample')}${extras}. It opens as a new project, and no server sees it.`}
      footer={footer}
      onClose={closeDialog}
    >
      <TextArea
        aria-label="Link"
        rows={4}
        readOnly
        value={link}
        onChange={() => {}}
        onFocus={(event) => event.target.select()}
      />
      {translator.input.text !== '' && (
        <Checkbox label="Include the pasted input" value={withInput} onChange={setWithInput} />
      )}
      {fault && <Notice severity="error">{fault}</Notice>}
    </Dialog>
  );
}
