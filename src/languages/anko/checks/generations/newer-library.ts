import { BUILT_IN_PATH, declaredMember, declaredMethod } from '../../declared.ts';
import { parseSignature } from '../../signature.ts';
import type { Expression, NodeOf } from '../../syntax/ast.ts';
import type { Analysis } from '../analysis.ts';
import { changeTo, type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';
import { NEWER_MEMBERS } from '../library.ts';
import { newer } from './newer-syntax.ts';

function olderSpelling(analysis: Analysis, node: NodeOf<'member'>, qualified: string): Remedy | undefined {
  const call = analysis.parentOf(node);
  if (call?.kind !== 'call' || call.callee !== node) return changeTo(node, NEWER_MEMBERS.get(qualified));
  const end = { from: call.to - 1, to: call.to };
  if (qualified === 'strconv.Atoi')
    return remedy('Use ParseInt', replace(node.member, 'ParseInt'), replace(end, ', 10, 64)'));
  if (qualified === 'strconv.Itoa')
    return remedy('Use FormatInt', replace(node.member, 'FormatInt'), replace(end, ', 10)'));
  return undefined;
}

function newerMember(analysis: Analysis, node: NodeOf<'member'>): Finding[] {
  const qualified = `${analysis.packageOf(node.object)}.${node.member.name}`;
  return NEWER_MEMBERS.has(qualified) ? [newer(node, qualified, olderSpelling(analysis, node, qualified))] : [];
}

function newerType({ type }: NodeOf<'make' | 'new'>): Finding[] {
  const qualified = type.kind === 'namedType' ? type.path.map(({ name }) => name).join('.') : '';
  return NEWER_MEMBERS.has(qualified) ? [newer(type, qualified)] : [];
}

function calleeType(analysis: Analysis, call: NodeOf<'call'>): string | undefined {
  const { callee } = call;
  if (callee.kind !== 'member') return declaredMember(BUILT_IN_PATH, analysis.calleeOf(call) ?? '');
  const path = analysis.packageOf(callee.object);
  const { name } = callee.member;
  return path ? declaredMember(path, name) : declaredMethod(analysis.typeOf(callee.object) ?? '', name)?.type;
}

/** Today's anko converts a list item by item, and a letter to its code. */
function conversion(analysis: Analysis, argument: Expression, wanted: string): Finding[] {
  const given = analysis.typeOf(argument) ?? '';
  let fix: Remedy;
  if (given.startsWith('[]') && wanted.startsWith('[]') && given !== wanted) {
    const type = wanted.replace('uint8', 'byte').replace(' {}', '');
    fix = remedy(`Make it a ${type}`, replace(argument, `make(${type}) + ${analysis.operandText(argument)}`));
  } else if (given === 'string' && (wanted === 'uint8' || wanted === 'int32')) {
    fix = remedy('Wrap in toRune', wrap(argument, 'toRune(', ')'));
  } else return [];
  return [
    finding(
      'newer',
      argument,
      `The anko of 2018 does not convert a ${given} to the ${wanted} that is needed here.`,
      fix,
    ),
  ];
}

function conversions(analysis: Analysis, call: NodeOf<'call'>): Finding[] {
  const declared = calleeType(analysis, call);
  const wanted = declared?.startsWith('func(') && !call.spread ? parseSignature(declared).parameters : [];
  return call.args.flatMap((argument, at) => conversion(analysis, argument, wanted[at] ?? ''));
}

export function checkNewerLibrary(analysis: Analysis): Finding[] {
  return [
    ...analysis.all('member').flatMap((node) => newerMember(analysis, node)),
    ...[...analysis.all('make'), ...analysis.all('new')].flatMap(newerType),
    ...analysis.all('call').flatMap((call) => conversions(analysis, call)),
  ];
}
