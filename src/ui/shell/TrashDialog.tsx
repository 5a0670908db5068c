import { type ReactNode, useEffect, useState } from 'react';
import { type Deleted, TRASH_DAYS } from '../../project/database.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Empty, FormTable } from '../kit/layout.tsx';
import { showError } from '../kit/toasts.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { database, restore } from '../state/projects.ts';

export function TrashDialog(): ReactNode {
  const [trash, setTrash] = useState<Deleted[]>();
  useEffect(() => {
    database.listTrash().then(setTrash, showError);
  }, []);
  const erase = async ({ id }: Deleted): Promise<void> => {
    await database.removeFromTrash(id);
    setTrash(await database.listTrash());
  };

  return (
    <Dialog
      title="Recently deleted"
      description={`Deleted projects and translators are kept for ${TRASH_DAYS} days.`}
      onClose={closeDialog}
    >
      {trash?.length === 0 && <Empty title="Nothing has been deleted" />}
      {trash && trash.length > 0 && (
        <FormTable label="Deleted items" headings={['Name', 'Kind', 'Deleted', '']}>
          {trash.map((deleted) => (
            <tr key={deleted.id}>
              <td>{deleted.kind === 'project' ? deleted.document.name : deleted.document.translators[0]?.name}</td>
              <td>{deleted.kind}</td>
              <td>
                {new Date(deleted.deletedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
              </td>
              <td align="right">
                <Button variant="quiet" onClick={() => erase(deleted).catch(showError)}>
                  Erase for good
                </Button>{' '}
                <Button onClick={() => restore(deleted).then(closeDialog, showError)}>Restore</Button>
              </td>
            </tr>
          ))}
        </FormTable>
      )}
    </Dialog>
  );
}
