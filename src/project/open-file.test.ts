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

describe('a huge file', () => {
  it('is refused unread if it is a script, or bulk data', () => {
    expect(() => openFile('a.ank', 'a = 1\n'.repeat(1 << 20))).toThrow('limit of 1 MB');
    expect(() => openFile('a.json', `[${'1,'.repeat(2e6)}1]`)).toThrow('limit of 2,000,000 JSON values');
  });

  it('opens if its bulk is text', () => {
    const text = JSON.stringify({ type: 'javascript', name: `"${','.repeat(3e6)}`, script: '' });
    expect(openFile('a.json', text).translators).toHaveLength(1);
  });
});
