import { createFramer } from '../src/capture/framing/framer.ts';
import { createInputReader } from '../src/capture/notations/reader.ts';
import { parseChecksumOption, parseFrameOption } from '../src/capture/options.ts';
import type { Notation } from '../src/capture/settings.ts';

const CHUNK_BYTES = 64 * 1024;
const FRAME = Buffer.from('aa55140102030405060708090a0b0c0d0e0f1011121314', 'hex');
const DUMP_ROW = '00000000  30 31 32 33 34 35 36 37  38 39 61 62 63 64 65 66  |0123456789abcdef|\n';
const LENGTH = 'length:sync=aa55,at=2,size=1,extra=3';

/** A name, the unit that is repeated, and the notation, framing and checksum. */
const CASES: [string, string | Buffer, Notation, string?, string?][] = [
  ['text lines', '$SDDBT,7.7,f,2.3,M,1.3,F*05\r\n', 'raw'],
  ['text lines, NMEA checksum', '$SDDBT,7.7,f,2.3,M,1.3,F*05\r\n', 'raw', 'line', 'nmea'],
  ['hex lines', `${FRAME.toString('hex')}\n`, 'hex'],
  ['hex lines with 0x and commas', `${FRAME.toString('hex').replace(/../g, '0x$&, ')}\n`, 'hex'],
  ['base64 lines', `${FRAME.toString('base64')}\n`, 'base64'],
  ['Arduino log', '12:00:01.250 -> t=21.5\r\n', 'log'],
  ['hexdump -C', DUMP_ROW, 'hex', 'fixed:16'],
  ['length field', FRAME, 'raw', LENGTH],
  ['length field, every CRC bad', FRAME, 'raw', LENGTH, 'crc16-modbus'],
  ['nothing but false headers', Buffer.alloc(24, 'aaff01', 'hex'), 'raw', 'length:sync=aa,at=1,size=2', 'sum16'],
];

function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function measure([, unit, notation, frame, checksum]: (typeof CASES)[number], count: number): number {
  const input = Buffer.alloc(unit.length * count, unit);
  const framing = frame ? parseFrameOption(frame) : null;
  const framer = createFramer(
    { framing, checksum: checksum ? parseChecksumOption(checksum) : null, skipLines: 0 },
    () => {},
  );
  const reader = createInputReader({ notation, framed: framing !== null, time: 0 }, framer.push);
  return cpuSeconds(() => {
    for (let at = 0; at < input.length; at += CHUNK_BYTES) reader.push(input.subarray(at, at + CHUNK_BYTES));
    reader.end();
    framer.flush();
  });
}

const rows = CASES.map((benchmark) => {
  const [small, large] = [measure(benchmark, 100_000), measure(benchmark, 1_000_000)];
  return [benchmark[0], { 'CPU s, a million': large.toFixed(2), 'against 100,000': `${(large / small).toFixed(1)}x` }];
});
console.table(Object.fromEntries(rows));
