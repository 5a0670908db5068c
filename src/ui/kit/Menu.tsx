import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { DropdownMenu as Radix } from 'radix-ui';
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useState } from 'react';
import { loadLaterParts, useLaterParts } from '../later/later.tsx';
import styles from './overlays.module.css';

/** For what is inside a menu, which is rendered only once the menu's code has loaded. */
function useRadix(): typeof Radix {
  return useLaterParts((parts) => parts.DropdownMenu) as typeof Radix;
}

export function Menu({
  trigger,
  align = 'start',
  onOpen,
  children,
}: {
  trigger: ReactElement<ComponentProps<'button'>>;
  align?: 'start' | 'end';
  onOpen?(): void;
  children: ReactNode;
}): ReactNode {
  const DropdownMenu = useLaterParts((parts) => parts.DropdownMenu);
  const [wasOpenedEarly, setOpenedEarly] = useState(false);
  if (!DropdownMenu) {
    const open = (): void => {
      setOpenedEarly(true);
      onOpen?.();
      void loadLaterParts();
    };
    // A press counts at once, since the button may be replaced before it is released.
    return cloneElement(trigger, { 'aria-haspopup': 'menu', onPointerDown: open, onClick: open });
  }
  return (
    <DropdownMenu.Root modal={false} defaultOpen={wasOpenedEarly} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  /** At the right. */
  hint?: string;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, children, ...rest }: ItemProps): ReactNode {
  const DropdownMenu = useRadix();
  return (
    <DropdownMenu.Item className={styles.item} {...rest}>
      {Icon ? <Icon aria-hidden /> : <i />}
      <span>{children}</span>
      {hint && <small>{hint}</small>}
    </DropdownMenu.Item>
  );
}

export function SubMenu({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  const DropdownMenu = useRadix();
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className={styles.item}>
        <Icon aria-hidden />
        <span>{title}</span>
        <ChevronRight aria-hidden />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className={styles.menu} sideOffset={6} collisionPadding={8}>
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  const DropdownMenu = useRadix();
  return <DropdownMenu.Label className={styles.label}>{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  const DropdownMenu = useRadix();
  return <DropdownMenu.Separator className={styles.separator} />;
}
