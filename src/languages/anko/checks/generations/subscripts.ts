import { type Expression, type NodeOf, withoutParens } from '../../syntax/ast.ts';
import { KEYWORDS } from '../../syntax/lexer.ts';
import type { Analysis } from '../analysis.ts';
import { convert, type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';
import type { Operand } from '../operand.ts';

/** The `nil` that an expression is compared with, if it is. */
export function nilComparedWith(analysis: Analysis, node: Expression): Expression | undefined {
  const { user } = analysis.userOf(node);
  if (user?.kind !== 'binary' || (user.operator !== '==' && user.operator !== '!=')) return undefined;
  return [user.left, user.right].find(({ kind }) => kind === 'nil');
}

/** Whether the value is passed on as it is, rather than tested, calculated with or converted. */
function isPassedOn(analysis: Analysis, node: Expression): boolean {
  const { user, held } = analysis.userOf(node);
  if (user?.kind === 'assign') return user.values.includes(held) && user.targets.length === user.values.length;
  if (user?.kind === 'ternary') return user.condition !== held;
  if (user?.kind === 'call') return analysis.calleeOf(user) === undefined;
  return /^(var|array|map|return|switch)$/.test(user?.kind ?? '');
}

function missingKeyRemedy(analysis: Analysis, node: NodeOf<'index'>): Remedy {
  const { object, index } = node;
  if (index.kind === 'string' && /^[A-Za-z_]\w*$/.test(index.value) && !KEYWORDS.has(index.value)) {
    return remedy(`Write .${index.value}`, replace({ from: object.to, to: node.to }, `.${index.value}`));
  }
  const nil = nilComparedWith(analysis, node);
  if (nil) return remedy('Test it with kindOf', wrap(node, 'kindOf(', ')'), replace(nil, '"nil"'));
  return remedy('Give nil for a missing key', wrap(node, `(kindOf(${analysis.text(node)}) == "nil" ? nil : `, ')'));
}

export function checkSubscript(
  analysis: Analysis,
  node: NodeOf<'index' | 'slice'>,
  owner: Operand,
  key: Operand,
): Finding[] {
  if (owner !== 'map') {
    const indexes = node.kind === 'index' ? [node.index] : [node.begin, node.end];
    // A run tells only that one bound of a slice was unsigned.
    const suspects = indexes.filter((index) => index && (analysis.operandOf(index) ?? key) === 'unsigned');
    return (suspects as Expression[]).map((index) =>
      finding(
        'newer',
        index,
        'The anko of 2018 does not take a byte or an unsigned number as an index.',
        convert(index, 'toInt'),
      ),
    );
  }
  if (node.kind !== 'index') return [];
  if (key === 'missingKey' && (nilComparedWith(analysis, node) || isPassedOn(analysis, node))) {
    const message = `When the key is missing, the anko of 2018 gives for ${analysis.quote(node)} a value that does not equal nil.`;
    return [finding('differs', node, message, missingKeyRemedy(analysis, node))];
  }
  if (key !== 'string' && key !== 'word' && key !== 'missingKey') return [foreignKey(node.index)];
  const index = withoutParens(node.index);
  if (index.kind !== 'index' || analysis.typeOf(index.object) !== '[]interface {}') return [];
  const message = 'The anko of 2018 fails when an item of a list is used directly as the key of a map.';
  return [finding('newer', node.index, message, convert(node.index, 'toString'))];
}

/** No edit is offered, since a key has to change at every place that uses it. */
export function foreignKey(key: Expression): Finding {
  return finding(
    'newer',
    key,
    'In the anko of 2018 the keys of a map are strings. Use text wherever this map is set or read.',
  );
}
