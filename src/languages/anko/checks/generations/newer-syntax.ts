import type { Range } from '../../../../model/diagnostic.ts';
import type { NodeOf, TypeNode } from '../../syntax/ast.ts';
import type { Analysis } from '../analysis.ts';
import { withoutVar } from '../declaring.ts';
import { changeTo, type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';
import { foreignKey } from './subscripts.ts';

export function newer(range: Range, what: string, fix?: Remedy): Finding {
  return finding('newer', range, `The anko of 2018 does not have ${what}.`, fix);
}

function isOldType(type: TypeNode): boolean {
  return type.kind === 'namedType' || (type.kind === 'sliceType' && isOldType(type.elem));
}

function number(analysis: Analysis, node: NodeOf<'int' | 'float'>): Finding[] {
  const text = analysis.text(node);
  const [, sign, digits] = /^(-?)\s*0[xX](\w+)$/.exec(text) ?? [];
  if (digits !== undefined) {
    const fix = changeTo(node, `${sign}0x${digits.toUpperCase()}`);
    if (text.includes('X')) return [newer(node, '0X with a capital', fix)];
    const message = 'The anko of 2018 takes the e in a hex number for an exponent, and fails.';
    return digits.includes('e') ? [finding('newer', node, message, fix)] : [];
  }
  if (/^0b/i.test(text))
    return [newer(node, 'binary numbers', changeTo(node, `0x${node.value.toString(16).toUpperCase()}`))];
  return text.includes('E') ? [newer(node, 'an exponent with a capital E', changeTo(node, text.toLowerCase()))] : [];
}

function typedList(analysis: Analysis, node: NodeOf<'array'>): Finding[] {
  const { type, to } = node;
  if (!type) return [];
  const opening = { from: type.from, to: analysis.source.indexOf('{', type.to) + 1 };
  const changes = [replace(opening, `(make(${analysis.text(type)}) + [`), replace({ from: to - 1, to }, '])')];
  return [
    newer(type, 'typed literals', isOldType(type) ? remedy('Make it, then add the items', ...changes) : undefined),
  ];
}

function mapLiteral(analysis: Analysis, node: NodeOf<'map'>): Finding[] {
  const keys = node.entries.flatMap(({ key }) => {
    if (key.kind === 'string') return [];
    const isText = analysis.typeOf(key) === 'string';
    return isText
      ? [newer(key, 'computed keys in a map literal. Set the key afterwards, with [ ]')]
      : [foreignKey(key)];
  });
  const prefix = { from: node.from, to: analysis.source.indexOf('{', node.type?.to ?? node.from) };
  if (prefix.to === prefix.from) return keys;
  return [newer(prefix, 'typed literals', remedy('Leave out the type', replace(prefix, ''))), ...keys];
}

function madeType(node: NodeOf<'make' | 'new'>): Finding[] {
  const { kind, type } = node;
  if (type.kind === 'channelType' || (kind === 'make' ? isOldType(type) : type.kind === 'namedType')) return [];
  const isMap = kind === 'make' && type.kind === 'mapType';
  return [newer(type, `this type in ${kind}`, isMap ? remedy('Change to {}', replace(node, '{}')) : undefined)];
}

function coalescing(analysis: Analysis, { operator, operatorRange, left, right }: NodeOf<'binary'>): Finding[] {
  if (operator !== '??') return [];
  // ?? also swallows errors, so it can be written out only where its left side cannot fail.
  const isSafe =
    left.kind === 'identifier'
      ? analysis.scopes.references.get(left)?.isSet
      : (left.kind === 'member' || left.kind === 'index') && analysis.operandOf(left.object) === 'map';
  const fix = remedy(
    'Write it with ? :',
    wrap(left, '(kindOf(', ') == "nil"'),
    replace(operatorRange, '?'),
    wrap(right, '', ` : ${analysis.text(left)})`),
  );
  return [newer(operatorRange, '??', isSafe ? fix : undefined)];
}

function loop(analysis: Analysis, node: NodeOf<'for'>): Finding[] {
  const { init, condition, step, body } = node;
  const header = { from: node.from, to: body.from };
  if (init?.kind === 'var') return [newer(init, 'var in the head of a for', withoutVar(analysis, init))];
  const hasParts = init || step || /;\s*$/.test(analysis.text(header));
  return hasParts && !(init && condition && step) ? [newer(header, 'a for with one of its three parts left out')] : [];
}

function assignment(analysis: Analysis, { targets }: NodeOf<'assign'>): Finding[] {
  return targets.flatMap((target) => {
    if (target.kind !== 'index' && target.kind !== 'member') return [];
    if (analysis.typeOf(target.object) === 'string') return [newer(target, 'assignment to a part of a string')];
    const declaration = analysis.variablesOf(target.object)[0]?.declaration;
    const isModule = analysis.all('module').some(({ name }) => name === declaration);
    return isModule ? [newer(target, "assignment to a module's member")] : [];
  });
}

function pointer(node: NodeOf<'unary'>): Finding[] {
  const { operator, operand } = node;
  const isOld = (operator !== '&' && operator !== '*') || operand.kind === 'identifier' || operand.kind === 'member';
  return isOld ? [] : [newer(node, `${operator} before anything but a name or a member`)];
}

export function checkNewerSyntax(analysis: Analysis): Finding[] {
  return [
    ...[...analysis.all('int'), ...analysis.all('float')].flatMap((node) => number(analysis, node)),
    ...analysis.all('array').flatMap((node) => typedList(analysis, node)),
    ...analysis.all('map').flatMap((node) => mapLiteral(analysis, node)),
    ...[...analysis.all('make'), ...analysis.all('new')].flatMap(madeType),
    ...analysis.all('binary').flatMap((node) => coalescing(analysis, node)),
    ...analysis.all('for').flatMap((node) => loop(analysis, node)),
    ...analysis.all('assign').flatMap((node) => assignment(analysis, node)),
    ...analysis.all('unary').flatMap(pointer),
    ...analysis.all('defer').map((node) => newer(node, 'defer')),
    ...analysis.all('slice').flatMap(({ capacity }) => (capacity ? [newer(capacity, 'a capacity in a slice')] : [])),
  ];
}
