import type { Declared } from './library.ts';

/** The functions that every script has: anko's own, then EdgeIQ's helpers. */
export const BUILT_INS = {
  keys: 'func(m any) []any',
  range: 'func(bounds ...int64) []int64',
  typeOf: 'func(v any) string',
  kindOf: 'func(v any) string',
  defined: 'func(name string) bool',
  load: 'func(path string) any',
  print: 'func(a ...any) (n int, err error)',
  println: 'func(a ...any) (n int, err error)',
  printf: 'func(format string, a ...any) (n int, err error)',
  toBool: 'func(v any) bool',
  toString: 'func(v any) string',
  toInt: 'func(v any) int64',
  toFloat: 'func(v any) float64',
  toChar: 'func(r rune) string',
  toRune: 'func(s string) rune',
  toBoolSlice: 'func(v []any) []bool',
  toStringSlice: 'func(v []any) []string',
  toIntSlice: 'func(v []any) []int64',
  toFloatSlice: 'func(v []any) []float64',
  toByteSlice: 'func(s string) []byte',
  toRuneSlice: 'func(s string) []rune',
  toDuration: 'func(nanoseconds int64) time.Duration',
  toHexString: 'func(b []byte) string',
  readIntFromBytes: 'func(b []byte) int64',
  readUint32FromBytes: 'func(b []byte) uint32',
} as const satisfies Record<string, Declared>;

/** anko has these too, but they reach the machine, run side by side, or are left out of the preview. */
export const REFUSED_PACKAGES: readonly string[] = `flag io io/ioutil log math/big math/rand net net/http
  net/http/cookiejar net/url os os/exec os/signal path path/filepath runtime sync`.split(/\s+/);
