/** What the studio needs of a port. The browser's, the polyfill's and the simulated one all have it. */
export type Port = Pick<SerialPort, 'readable' | 'writable' | 'open' | 'close' | 'getInfo' | 'setSignals'>;

/** Where ports come from: `navigator.serial`, or something like it. */
export interface PortProvider {
  requestPort(): Promise<Port>;
  getPorts(): Promise<Port[]>;
  /** The polyfill has no events. */
  addEventListener?(type: 'connect', listener: () => void, options: { signal: AbortSignal }): void;
}

/** Resolves after `ms`, or at once when `signal` aborts. */
export function delay(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', finish);
  });
}

const BRIDGE_MAKERS = new Map([
  [0x0403, 'FTDI'],
  [0x067b, 'Prolific'],
  [0x10c4, 'Silicon Labs'],
  [0x1a86, 'WCH'],
  [0x2341, 'Arduino'],
  [0x2e8a, 'Raspberry Pi'],
  [0x303a, 'Espressif'],
]);

/** A page is never told a port's name, only its USB ids. */
export function describePort(port: Port): string {
  const { usbVendorId, usbProductId = 0 } = port.getInfo();
  if (usbVendorId === undefined) return 'Serial port';
  const ids = [usbVendorId, usbProductId].map((id) => id.toString(16).padStart(4, '0'));
  return `${BRIDGE_MAKERS.get(usbVendorId) ?? 'USB'} ${ids.join(':')}`;
}
