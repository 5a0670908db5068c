import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { Row, Stack } from './layout.tsx';
import styles from './overlays.module.css';

interface DialogProps {
  title: string;
  description: string;
  size?: 'large' | 'full';
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Unless a control asked for the focus, the dialog itself gets it, and not its Close button. */
function focusDialog(event: Event): void {
  event.preventDefault();
  (event.target as HTMLElement).focus();
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, size, footer, onClose, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.backdrop}>
          <Radix.Content className={styles.dialog} data-size={size} onOpenAutoFocus={focusDialog}>
            <div className={styles.heading}>
              <Radix.Title>{title}</Radix.Title>
              <IconButton icon={X} label="Close" onClick={onClose} />
              <Radix.Description>{description}</Radix.Description>
            </div>
            <Stack className={styles.content}>{children}</Stack>
            {footer && <Row className={styles.footer}>{footer}</Row>}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
