/** The browser's errors, said in words that tell the user what to do. */
import { messageOf } from '../../model/diagnostic.ts';

/** The polyfill's read errors are plain strings. */
export function nameOf(error: unknown): string {
  return error instanceof Error ? error.name : '';
}

export function describeChoiceFailure(error: unknown): string {
  switch (nameOf(error)) {
    // Closing the chooser and a blocking site setting look the same to a page.
    case 'NotFoundError':
      return 'No port was chosen. If yours was not listed, check its cable and driver. If no list appeared, allow serial ports in the site settings, at the left of the address bar.';
    case 'SecurityError':
    case 'NotAllowedError':
      return 'This page was denied serial ports. Allow them in the site settings, at the left of the address bar. If the studio is inside another page, open it in a tab of its own.';
    default:
      return messageOf(error);
  }
}

export function describeOpenFailure(error: unknown): string {
  switch (nameOf(error)) {
    case 'InvalidStateError':
      return 'The port is open in this page already. Reload the page to release it.';
    case 'TypeError':
    case 'RangeError':
      return `The port refused these settings (${messageOf(error)}). Choose others.`;
    // The browser gives one error for a busy port, a missing permission and a baud rate that the driver lacks.
    case 'NetworkError':
      return 'The port is busy or cannot be opened. Close the program or tab that uses it, and check that the adapter supports this baud rate. On Linux, your user must be in the dialout or uucp group.';
    default:
      return `The port cannot be opened (${messageOf(error)}). Without Web Serial, only USB CDC devices that no driver holds can be used.`;
  }
}

/** The read errors that say something about the line, and nothing against the port. */
export const LINE_ERRORS = new Map([
  ['BufferOverrunError', 'Buffer overrun: bytes were lost. Use flow control or a lower baud rate.'],
  ['FramingError', 'Framing error. Check the baud rate, data bits and stop bits.'],
  ['ParityError', 'Parity error. Check the parity and the baud rate.'],
  ['BreakError', 'The device sent a break.'],
]);
