import { describe, expect, it } from 'vitest';
import { decodeText } from '../model/text.ts';
import { openFile } from './open-file.ts';

const savedAs = (text: string, encoding: BufferEncoding) => decodeText(Buffer.from(text, encoding));

describe('a file that is not UTF-8', () => {
  it('is refused where the damage would reach a report', () => {
    expect(() => openFile('a.js', savedAs('// °\nvar unit = "°C";', 'latin1'))).toThrow(
      /UTF-8 text at line 2, column 13/,
    );
  });

  it.each(['a.json', 'a.ank'])('is refused as UTF-16 in %s', (name) => {
    expect(() => openFile(name, savedAs('\ufeff{}', 'utf16le'))).toThrow('Save it as UTF-8');
  });

  it('opens if only its comments are affected', () => {
    expect(openFile('a.js', savedAs('/*\n °C */ var a; // °F', 'latin1')).translators).toHaveLength(1);
  });
});
