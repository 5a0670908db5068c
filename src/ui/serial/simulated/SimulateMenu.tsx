import { ChevronDown, FlaskConical, Plug, Unplug, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { SIMULATED_DEVICES } from '../../../capture/serial/simulated-devices.ts';
import type { SimulatedSocket } from '../../../capture/serial/simulated-port.ts';
import { Button, IconButton } from '../../kit/Button.tsx';
import { Menu, MenuItem, MenuLabel } from '../../kit/Menu.tsx';
import { type SimulatedKind, simulate } from './simulate.ts';

export function SimulateMenu(): ReactNode {
  return (
    <Menu
      trigger={
        <Button variant="quiet" icon={FlaskConical}>
          Simulate a device <ChevronDown aria-hidden />
        </Button>
      }
    >
      <MenuLabel>Each comes with a translator of its own</MenuLabel>
      {Object.entries(SIMULATED_DEVICES).map(([kind, { title, hint }]) => (
        <MenuItem key={kind} hint={hint} onSelect={() => simulate(kind as SimulatedKind)}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function FaultMenu({ socket, isLost }: { socket: SimulatedSocket; isLost: boolean }): ReactNode {
  return (
    <Menu trigger={<IconButton icon={FlaskConical} label="Simulate a fault" />}>
      <MenuItem icon={isLost ? Plug : Unplug} onSelect={() => (isLost ? socket.plugIn() : socket.unplug())}>
        {isLost ? 'Plug it in' : 'Unplug it'}
      </MenuItem>
      <MenuItem
        icon={Zap}
        disabled={isLost}
        onSelect={() => socket.port?.failRead(new DOMException('', 'BufferOverrunError'))}
      >
        Overrun the buffer
      </MenuItem>
    </Menu>
  );
}
