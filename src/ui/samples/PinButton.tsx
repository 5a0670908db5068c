import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { useSession } from '../state/session.ts';
import { pinSelectedFrame } from './state.ts';

/** Whether the selected frame has been given to the script as it now is. */
export function useCanPin(): boolean {
  return useSession(
    ({ state, inspection }) =>
      !state?.stale && !!inspection?.outcome && inspection.frame?.kind === 'message' && !inspection.frame.remark,
  );
}

export function PinButton({ label = 'Pin' }: { label?: string }): ReactNode {
  return (
    <Button
      variant="quiet"
      icon={Pin}
      title="Keep the selected frame and its result as a sample, which is checked after every edit"
      disabled={!useCanPin()}
      onClick={pinSelectedFrame}
    >
      {label}
    </Button>
  );
}
