import { meantName } from '../../common/assist/spelling.ts';
import { REFUSED_PACKAGES } from '../builtins.ts';
import { PACKAGES } from '../packages/declarations.ts';
import type { NodeOf } from '../syntax/ast.ts';
import { type Analysis, contains } from './analysis.ts';
import { changeTo, type Finding, finding, type Remedy, remedy, replace, wrap } from './finding.ts';
import { methodsOf, packageAt } from './library.ts';

/** Go has these constants and anko does not. */
const CONSTANTS = new Map([
  ['math.Pi', String(Math.PI)],
  ['math.E', String(Math.E)],
  ['math.Sqrt2', String(Math.SQRT2)],
  ['math.Ln2', String(Math.LN2)],
  ['math.Ln10', String(Math.LN10)],
  ['math.MaxFloat64', String(Number.MAX_VALUE)],
  ...[8n, 16n, 32n, 64n].flatMap((bits): [string, string][] => [
    [`math.MaxInt${bits}`, String((1n << (bits - 1n)) - 1n)],
    [`math.MinInt${bits}`, `(${-(1n << (bits - 1n))})`],
  ]),
  ...[8, 16, 32].map((bits): [string, string] => [`math.MaxUint${bits}`, String(2 ** bits - 1)]),
]);

/** Halves go away from zero, as in Go. */
const ROUND = '(x) { x = toFloat(x); return toFloat(toInt(x < 0 ? x - 0.5 : x + 0.5)) }';

function ownRound(analysis: Analysis, node: NodeOf<'member'>): Remedy {
  const existing = analysis.scopes.scopes.get(analysis.script)?.variables.get('round');
  const [defined] = existing ? analysis.valuesOf(existing) : [];
  if (defined && analysis.text(defined).endsWith(ROUND)) return remedy('Change to round', replace(node, 'round'));
  const name = analysis.freshName('round');
  const first = analysis.script.statements.find((other) => other.kind !== 'assign' || contains(other, node));
  const definition = wrap(first ?? analysis.script, `func ${name}${ROUND}\n`, '');
  return remedy(`Add a function ${name}`, definition, replace(node, name));
}

function substitute(analysis: Analysis, node: NodeOf<'member'>, qualified: string): Remedy | undefined {
  const owner = analysis.text(node.object);
  if (qualified === 'time.UTC') return changeTo(node, `${owner}.FixedZone("UTC", 0)`);
  if (qualified === 'math.Round') return ownRound(analysis, node);
  const call = analysis.parentOf(node);
  if (call?.kind === 'call' && call.callee === node && qualified === 'strings.ReplaceAll') {
    const end = { from: call.to - 1, to: call.to };
    return remedy('Use Replace with a count of -1', replace(node.member, 'Replace'), replace(end, ', -1)'));
  }
  return changeTo(node, CONSTANTS.get(qualified));
}

function unknownMember(analysis: Analysis, node: NodeOf<'member'>): Finding[] {
  const { object, member } = node;
  const path = analysis.packageOf(object);
  const members = packageAt(path)?.members;
  if (members) {
    if (Object.hasOwn(members, member.name)) return [];
    const fix =
      substitute(analysis, node, `${path}.${member.name}`) ??
      changeTo(member, meantName(member.name, Object.keys(members)));
    return [finding('undefined-member', member, `anko's package ${path} has no ${member.name}.`, fix)];
  }
  const type = analysis.typeOf(object) ?? '';
  const methods = Object.keys(methodsOf(type));
  const meant = methods.includes(member.name) ? undefined : meantName(member.name, methods);
  if (meant) return [finding('undefined-member', member, `A ${type} has no ${member.name}.`, changeTo(member, meant))];
  if (!/^(string|bool|u?int\d*|float\d+|\[\].*)$/.test(type)) return [];
  const fix = member.name === 'length' ? changeTo(node, `len(${analysis.text(object)})`) : undefined;
  return [finding('undefined-member', member, `${analysis.quote(object)} is a ${type}, which has no members.`, fix)];
}

function unknownPackage({ argument }: NodeOf<'import'>): Finding[] {
  if (argument.kind !== 'string' || packageAt(argument.value) || REFUSED_PACKAGES.includes(argument.value)) return [];
  const paths = Object.keys(PACKAGES);
  const meant = paths.find((path) => path.endsWith(`/${argument.value}`)) ?? meantName(argument.value, paths);
  const message = `anko has no package ${argument.value}. The preview runs ${paths.join(', ')}.`;
  return [finding('undefined-name', argument, message, changeTo(argument, meant && `"${meant}"`))];
}

export function checkMembers(analysis: Analysis): Finding[] {
  return [
    ...analysis.all('import').flatMap(unknownPackage),
    ...analysis.all('member').flatMap((node) => unknownMember(analysis, node)),
  ];
}
