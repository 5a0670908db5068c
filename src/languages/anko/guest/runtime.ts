import { quoteJson } from '../../../go/json-encode.ts';
import { shortestFloat32 } from '../../../go/strconv-float.ts';
import { Boxed, BYTE_VALUES, goError, isNil } from '../../../go/value.ts';
import { GoMap } from '../../../go/value-map.ts';
import { box, boxSlice } from '../../../go/value-native.ts';
import { bytesToString, newSlice } from '../../../go/value-slice.ts';
import { pointerTo, sliceOf } from '../../../go/value-types.ts';
import { watch } from '../checks/watch.ts';
import * as aliases from './aliases.ts';
import { appendOne } from './append.ts';
import * as containers from './containers.ts';
import { copied } from './convert.ts';
import * as equality from './equality.ts';
import * as errors from './errors.ts';
import * as functions from './functions.ts';
import { byteOrder } from './helpers.ts';
import * as integers from './integers.ts';
import { marshalled, partJson } from './json.ts';
import * as members from './members.ts';
import * as operators from './operators.ts';
import * as packages from './packages.ts';
import * as trace from './trace.ts';
import * as types from './types.ts';

/** All that compiled code may call. */
export const RUNTIME = {
  ...aliases,
  ...containers,
  ...equality,
  ...errors,
  ...functions,
  ...integers,
  ...members,
  ...operators,
  ...packages,
  ...trace,
  ...types,
  ...{ Boxed, BYTE_VALUES, box, boxSlice, copied, GoMap, goError, isNil, newSlice, pointerTo, sliceOf },
  ...{ appendOne, byteOrder, bytesToString, marshalled, partJson, quoteJson, shortestFloat32, watch },
};

export type Runtime = typeof RUNTIME;
