import { callHost } from '../../../sandbox/guest/bridge.ts';
import { inspect } from './inspect.ts';

const ROOM = 2000;

function log(...values: unknown[]): void {
  callHost('log', values.map((value) => (typeof value === 'string' ? value : inspect(value, ROOM))).join(' '));
}

export const scriptConsole = { log, info: log, debug: log, warn: log, error: log };
