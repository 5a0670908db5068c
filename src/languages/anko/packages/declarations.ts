import type { PackageDeclaration } from '../library.ts';
import { math, strconv } from './declared/numbers.ts';
import { alike, type Declarations } from './declared/shared.ts';
import { bytes, regexp, strings } from './declared/text.ts';
import { time } from './declared/time.ts';

const COUNTED = '(n int, err error)';

const fmt: PackageDeclaration = {
  members: {
    ...alike('Fprint Fprintln', `func(w io.Writer, a ...any) ${COUNTED}`),
    ...alike('Fscan Fscanln', `func(r io.Reader, a ...any) ${COUNTED}`),
    ...alike('Print Println Scan Scanln', `func(a ...any) ${COUNTED}`),
    ...alike('Printf Scanf', `func(format string, a ...any) ${COUNTED}`),
    ...alike('Sprint Sprintln', 'func(a ...any) string'),
    ...alike('Sscan Sscanln', `func(s string, a ...any) ${COUNTED}`),
    Errorf: 'func(format string, a ...any) error',
    Fprintf: `func(w io.Writer, format string, a ...any) ${COUNTED}`,
    Fscanf: `func(r io.Reader, format string, a ...any) ${COUNTED}`,
    Sprintf: 'func(format string, a ...any) string',
    Sscanf: `func(s, format string, a ...any) ${COUNTED}`,
  },
};

function sortedSlice(element: string): Declarations {
  return {
    Len: 'func() int',
    Less: 'func(i, j int) bool',
    Search: `func(x ${element}) int`,
    Sort: 'func()',
    Swap: 'func(i, j int)',
  };
}

const sort: PackageDeclaration = {
  members: {
    ...alike('Slice SliceStable', 'func(x any, less func(i, j int) bool)'),
    ...alike('Sort Stable', 'func(data sort.Interface)'),
    Float64s: 'func(x []float64)',
    Float64sAreSorted: 'func(x []float64) bool',
    Ints: 'func(x []int)',
    IntsAreSorted: 'func(x []int) bool',
    IsSorted: 'func(data sort.Interface) bool',
    Search: 'func(n int, f func(int) bool) int',
    SearchFloat64s: 'func(a []float64, x float64) int',
    SearchInts: 'func(a []int, x int) int',
    SearchStrings: 'func(a []string, x string) int',
    SliceIsSorted: 'func(x any, less func(i, j int) bool) bool',
    Strings: 'func(x []string)',
    StringsAreSorted: 'func(x []string) bool',
  },
  types: {
    Float64Slice: 'sort.Float64Slice',
    IntSlice: 'sort.IntSlice',
    SortFuncsStruct: '*packages.SortFuncsStruct',
    StringSlice: 'sort.StringSlice',
  },
  methods: {
    'sort.Float64Slice': sortedSlice('float64'),
    'sort.IntSlice': sortedSlice('int'),
    'sort.StringSlice': sortedSlice('string'),
  },
};

/** Just the members that anko exposes, which are far fewer than Go has. */
export const PACKAGES: Readonly<Record<string, PackageDeclaration>> = {
  bytes,
  'encoding/json': { members: { Marshal: 'func(v any) ([]byte, error)', Unmarshal: 'func(data []byte, v any) error' } },
  errors: { members: { New: 'func(text string) error' } },
  fmt,
  math,
  regexp,
  sort,
  strconv,
  strings,
  time,
};
