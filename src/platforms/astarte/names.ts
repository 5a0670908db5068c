import { fromByteString, fromHex, toByteString } from '../../model/bytes.ts';
import { deviceUuid } from '../common/identity.ts';

const INTERFACE_NAME = /^(?:[a-z][a-z0-9]*\.(?:[a-z0-9][a-z0-9-]*\.)*)?[a-z][a-z0-9]*$/i;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const DEVICE_ID_BYTES = 16;

export function isRealm(name: string): boolean {
  return /^[a-z][a-z0-9]{0,47}$/.test(name) && name !== 'astarte' && name !== 'system';
}

export function isInterfaceName(name: string): boolean {
  return INTERFACE_NAME.test(name);
}

export function exchangePrefix(realm: string): string {
  return `astarte_events_${realm}_`;
}

export function isExchangeOf(realm: string, exchange: string): boolean {
  const prefix = exchangePrefix(realm);
  return exchange.startsWith(prefix) && /^[\w.:]+$/.test(exchange.slice(prefix.length));
}

export function realmOfExchange(exchange: string | undefined): string | undefined {
  return /^astarte_events_([a-z][a-z0-9]*)_/.exec(exchange ?? '')?.[1];
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(toByteString(bytes));
}

/** Standard, padded Base64. */
export function fromBase64(text: string): Uint8Array | undefined {
  return text.length % 4 === 0 && BASE64.test(text) ? fromByteString(atob(text)) : undefined;
}

type DeviceIdFault = 'invalid_device_id' | 'extended_id_not_allowed';

/** Like Astarte, this tolerates padding and stray bits in the last character. */
export function decodeDeviceId(id: string): Uint8Array | DeviceIdFault {
  if (!/^[\w-]*={0,2}$/.test(id)) return 'invalid_device_id';
  const standard = id.replaceAll('-', '+').replaceAll('_', '/');
  const padded =
    id.endsWith('=') || id.length % 4 === 1 ? standard : standard.padEnd(Math.ceil(id.length / 4) * 4, '=');
  const bytes = fromBase64(padded);
  if (!bytes || bytes.length < DEVICE_ID_BYTES) return 'invalid_device_id';
  return bytes.length > DEVICE_ID_BYTES ? 'extended_id_not_allowed' : bytes;
}

function encodeDeviceId(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Whether Astarte itself would write the id this way, as it does in every event. */
export function isDeviceId(id: string): boolean {
  const bytes = decodeDeviceId(id);
  return typeof bytes !== 'string' && encodeDeviceId(bytes) === id;
}

export function deriveDeviceId(device: string): string {
  return isDeviceId(device) ? device : encodeDeviceId(fromHex(deviceUuid(device).replaceAll('-', '')));
}
