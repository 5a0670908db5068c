import type { PackageDeclaration } from '../../library.ts';
import { alike } from './shared.ts';

const OF_ONE_FLOAT = 'func(x float64) float64';

export const math: PackageDeclaration = {
  members: {
    ...alike('Abs Cbrt Ceil Floor Sqrt Trunc Exp Exp2 Expm1 Log Log10 Log1p Log2 Logb', OF_ONE_FLOAT),
    ...alike('Acos Acosh Asin Asinh Atan Atanh Cos Cosh Sin Sinh Tan Tanh', OF_ONE_FLOAT),
    ...alike('Erf Erfc Gamma J0 J1 Y0 Y1', OF_ONE_FLOAT),
    ...alike('Copysign Dim Hypot Max Min Mod Nextafter Pow Remainder', 'func(x, y float64) float64'),
    ...alike('IsNaN Signbit', 'func(x float64) bool'),
    ...alike('Jn Yn', 'func(n int, x float64) float64'),
    Atan2: 'func(y, x float64) float64',
    Float32bits: 'func(f float32) uint32',
    Float32frombits: 'func(b uint32) float32',
    Float64bits: 'func(f float64) uint64',
    Float64frombits: 'func(b uint64) float64',
    Frexp: 'func(f float64) (frac float64, exp int)',
    Ilogb: 'func(x float64) int',
    Inf: 'func(sign int) float64',
    IsInf: 'func(f float64, sign int) bool',
    Ldexp: 'func(frac float64, exp int) float64',
    Lgamma: 'func(x float64) (lgamma float64, sign int)',
    Modf: 'func(f float64) (whole, frac float64)',
    NaN: 'func() float64',
    Pow10: 'func(n int) float64',
    Sincos: 'func(x float64) (sin, cos float64)',
  },
};

export const strconv: PackageDeclaration = {
  members: {
    Atoi: 'func(s string) (int, error)',
    FormatBool: 'func(b bool) string',
    FormatFloat: 'func(f float64, fmt byte, prec, bitSize int) string',
    FormatInt: 'func(i int64, base int) string',
    FormatUint: 'func(i uint64, base int) string',
    Itoa: 'func(i int) string',
    ParseBool: 'func(s string) (bool, error)',
    ParseFloat: 'func(s string, bitSize int) (float64, error)',
    ParseInt: 'func(s string, base, bitSize int) (int64, error)',
    ParseUint: 'func(s string, base, bitSize int) (uint64, error)',
  },
};
