import type { PackageDeclaration } from '../../library.ts';
import { alike, type Declarations } from './shared.ts';

/** What `strings` and `bytes` both have, on their own kind of text. */
function textFunctions(text: string): Declarations {
  return {
    ...alike('Contains', `func(s, part ${text}) bool`),
    ...alike('Count Index LastIndex', `func(s, part ${text}) int`),
    ...alike('IndexAny LastIndexAny', `func(s ${text}, chars string) int`),
    ...alike('IndexFunc LastIndexFunc', `func(s ${text}, f func(rune) bool) int`),
    ...alike('Split SplitAfter', `func(s, sep ${text}) []${text}`),
    ...alike('SplitN SplitAfterN', `func(s, sep ${text}, n int) []${text}`),
    ...alike('Title ToLower ToTitle ToUpper TrimSpace', `func(s ${text}) ${text}`),
    ...alike('ToLowerSpecial ToTitleSpecial ToUpperSpecial', `func(c unicode.SpecialCase, s ${text}) ${text}`),
    ...alike('Trim TrimLeft TrimRight', `func(s ${text}, cutset string) ${text}`),
    ...alike('TrimFunc TrimLeftFunc TrimRightFunc', `func(s ${text}, f func(rune) bool) ${text}`),
    ContainsRune: `func(s ${text}, r rune) bool`,
    EqualFold: `func(s, t ${text}) bool`,
    Fields: `func(s ${text}) []${text}`,
    FieldsFunc: `func(s ${text}, f func(rune) bool) []${text}`,
    HasPrefix: `func(s, prefix ${text}) bool`,
    HasSuffix: `func(s, suffix ${text}) bool`,
    IndexByte: `func(s ${text}, c byte) int`,
    IndexRune: `func(s ${text}, r rune) int`,
    Join: `func(elems []${text}, sep ${text}) ${text}`,
    Map: `func(mapping func(rune) rune, s ${text}) ${text}`,
    Repeat: `func(s ${text}, count int) ${text}`,
    Replace: `func(s, old, new ${text}, n int) ${text}`,
    TrimPrefix: `func(s, prefix ${text}) ${text}`,
    TrimSuffix: `func(s, suffix ${text}) ${text}`,
  };
}

const WRITING: Declarations = {
  ...alike('Cap Len', 'func() int'),
  Grow: 'func(n int)',
  Reset: 'func()',
  String: 'func() string',
  Write: 'func(p []byte) (n int, err error)',
  WriteByte: 'func(c byte) error',
  WriteRune: 'func(r rune) (n int, err error)',
  WriteString: 'func(s string) (n int, err error)',
};

const READING: Declarations = {
  ...alike('UnreadByte UnreadRune', 'func() error'),
  Len: 'func() int',
  Read: 'func(p []byte) (n int, err error)',
  ReadByte: 'func() (byte, error)',
  ReadRune: 'func() (r rune, size int, err error)',
  WriteTo: 'func(w io.Writer) (n int64, err error)',
};

function reader(text: string): Declarations {
  return {
    ...READING,
    ReadAt: 'func(p []byte, offset int64) (n int, err error)',
    Reset: `func(s ${text})`,
    Seek: 'func(offset int64, whence int) (int64, error)',
    Size: 'func() int64',
  };
}

const BUFFER: Declarations = {
  ...WRITING,
  ...READING,
  Bytes: 'func() []byte',
  Next: 'func(n int) []byte',
  ReadBytes: 'func(delim byte) (line []byte, err error)',
  ReadFrom: 'func(r io.Reader) (n int64, err error)',
  ReadString: 'func(delim byte) (line string, err error)',
  Truncate: 'func(n int)',
};

export const strings: PackageDeclaration = {
  members: {
    ...textFunctions('string'),
    ContainsAny: 'func(s, chars string) bool',
    NewReader: 'func(s string) *strings.Reader',
    NewReplacer: 'func(oldnew ...string) *strings.Replacer',
  },
  types: { Builder: 'strings.Builder' },
  methods: {
    '*strings.Builder': WRITING,
    '*strings.Reader': reader('string'),
    '*strings.Replacer': {
      Replace: 'func(s string) string',
      WriteString: 'func(w io.Writer, s string) (n int, err error)',
    },
  },
};

export const bytes: PackageDeclaration = {
  members: {
    ...textFunctions('[]byte'),
    Compare: 'func(a, b []byte) int',
    Equal: 'func(a, b []byte) bool',
    LastIndexByte: 'func(s []byte, c byte) int',
    NewBuffer: 'func(buf []byte) *bytes.Buffer',
    NewBufferString: 'func(s string) *bytes.Buffer',
    NewReader: 'func(b []byte) *bytes.Reader',
    Runes: 'func(s []byte) []rune',
  },
  types: { Buffer: 'bytes.Buffer', Reader: 'bytes.Reader' },
  methods: {
    '*bytes.Buffer': BUFFER,
    '*bytes.Reader': reader('[]byte'),
  },
};

/** The methods that come in a `[]byte` form and a `String` form. */
function regexpMethods(kind: '' | 'String', text: string): Declarations {
  const results = { '': text, Index: '[]int', Submatch: `[]${text}`, SubmatchIndex: '[]int' };
  const finders = Object.entries(results).flatMap(([ending, result]) => [
    [`Find${kind}${ending}`, `func(s ${text}) ${result}`],
    [`FindAll${kind}${ending}`, `func(s ${text}, n int) []${result}`],
  ]);
  return {
    ...Object.fromEntries(finders),
    ...alike([`ReplaceAll${kind}`, `ReplaceAllLiteral${kind}`], `func(src, repl ${text}) ${text}`),
    [`Expand${kind}`]: `func(dst []byte, template, src ${text}, match []int) []byte`,
    [`Match${kind}`]: `func(s ${text}) bool`,
    [`ReplaceAll${kind}Func`]: `func(src ${text}, repl func(${text}) ${text}) ${text}`,
  };
}

export const regexp: PackageDeclaration = {
  members: {
    ...alike('Compile CompilePOSIX', 'func(expr string) (*regexp.Regexp, error)'),
    ...alike('MustCompile MustCompilePOSIX', 'func(expr string) *regexp.Regexp'),
    Match: 'func(pattern string, b []byte) (matched bool, err error)',
    MatchReader: 'func(pattern string, r io.RuneReader) (matched bool, err error)',
    MatchString: 'func(pattern, s string) (matched bool, err error)',
    QuoteMeta: 'func(s string) string',
  },
  methods: {
    '*regexp.Regexp': {
      ...regexpMethods('', '[]byte'),
      ...regexpMethods('String', 'string'),
      ...alike('FindReaderIndex FindReaderSubmatchIndex', 'func(r io.RuneReader) []int'),
      Copy: 'func() *regexp.Regexp',
      LiteralPrefix: 'func() (prefix string, complete bool)',
      Longest: 'func()',
      MatchReader: 'func(r io.RuneReader) bool',
      NumSubexp: 'func() int',
      Split: 'func(s string, n int) []string',
      String: 'func() string',
      SubexpIndex: 'func(name string) int',
      SubexpNames: 'func() []string',
    },
  },
};
