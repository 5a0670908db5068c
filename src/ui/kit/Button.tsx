import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './controls.module.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet';
  icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={classes(styles.button, variant && styles[variant], className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button variant="quiet" aria-label={label} title={label} className={classes(styles.icon, className)} {...rest} />
  );
}
