import { Buffer } from 'buffer/';

const globals = globalThis as { Buffer?: unknown };
globals.Buffer ??= Buffer;
