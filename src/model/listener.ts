export const LISTENER_KINDS = ['stream', 'polling', 'http', 'icmp', 'snmp'] as const;
export type ListenerKind = (typeof LISTENER_KINDS)[number];

export const LISTENER_TITLES: Record<ListenerKind, string> = {
  stream: 'Serial or TCP stream',
  polling: 'Polling: shell, Modbus',
  http: 'HTTP client',
  icmp: 'ICMP ping',
  snmp: 'SNMP',
};

/** The ingestor's listener, with sample values for its variables. The frame is the response's body. */
export interface Listener {
  kind: ListenerKind;
  gatewayUniqueId: string;
  /** Empty means the translator's data source id. */
  deviceUniqueId: string;
  /** JSON text. */
  device: string;
  /** JSON text. */
  deviceType: string;
  statusCode: number;
  contentType: string;
  /** ICMP and SNMP. */
  error: string;
  /** ICMP. */
  timeInMs: number;
  /** The port that a vendor's LoRaWAN decoder is told. */
  fport: number;
}

export const DEFAULT_LISTENER: Listener = {
  kind: 'stream',
  gatewayUniqueId: 'gateway-1',
  deviceUniqueId: '',
  device: '{\n  "name": "Sensor 1",\n  "metadata": {}\n}',
  deviceType: '{\n  "name": "Sensor",\n  "manufacturer": "",\n  "model": ""\n}',
  statusCode: 200,
  contentType: 'application/json',
  error: '',
  timeInMs: 12,
  fport: 1,
};

export const MOST_FPORT = 255;
