import type * as acorn from 'acorn';
import { isDummy, parse } from 'acorn-loose';
import { commentAbove } from '../../common/assist/comment.ts';
import { type Entries, type Entry, functionEntry, variableEntry } from '../../common/assist/entry.ts';
import type { Evaluate } from '../../common/assist/script-view.ts';
import { type Binding, rangeOf } from '../checks/scopes.ts';
import { keyOf, readScript, type Script } from '../checks/script.ts';
import { valueOfType } from './built-ins.ts';

type FunctionNode = acorn.AnyNode & acorn.Function;

const VISITS_ITEMS = /^(forEach|map|flatMap|filter|some|every|find|findIndex)$/;

function isFunction(node: acorn.AnyNode): node is FunctionNode {
  return node.type.includes('Function');
}

/** The names that a script declares, and what can be told about their values. */
export class Declared {
  private readonly script: Script;

  /** `entryArguments` holds what the host passes to the function of each name. */
  constructor(
    source: string,
    private readonly evaluate: Evaluate,
    private readonly entryArguments: Entries,
  ) {
    this.script = readScript(source, parse(source, { ecmaVersion: 2025, sourceType: 'script' }));
  }

  /** Globals that are only assigned, and declared names. Of two with one name, the later one counts. */
  at(offset: number): Record<'implicit' | 'explicit', [string, Entry][]> {
    const { all, root, globals, parents, source } = this.script;
    const implicit = globals.toReversed().flatMap(({ id, writes }): [string, Entry][] => {
      const parent = parents.get(id);
      if (!writes || parent?.type !== 'AssignmentExpression') return [];
      return [[id.name, this.holder(id, parent.right)]];
    });
    // A block that is still open ends with its last statement, before the cursor.
    const reach = source.slice(0, offset).trimEnd().length;
    const around = all.filter(
      ({ node }) =>
        node === root.node ||
        (node.start <= offset && (offset <= node.end || (reach <= node.end && source[node.end - 1] !== '}'))),
    );
    const bindings = around.flatMap((scope) => [...scope.bindings.values()]).filter(({ id }) => !isDummy(id));
    return { implicit, explicit: bindings.map((binding) => [binding.id.name, this.bound(binding)]) };
  }

  private bound({ id, owner }: Binding): Entry {
    if (isFunction(owner) && owner.id === id) return this.holder(id, owner);
    if (owner.type === 'VariableDeclarator' && owner.id === id && owner.init) return this.holder(id, owner.init);
    return variableEntry({ definition: rangeOf(id) }, () => this.handedTo(id, owner));
  }

  /** What a loop, an array method or the host puts into a variable. */
  private handedTo(id: acorn.Identifier, owner: acorn.AnyNode): Entry | undefined {
    const parent = this.script.parents.get(owner);
    const loop = parent && this.script.parents.get(parent);
    if (owner.type === 'VariableDeclarator' && owner.id === id && loop?.type === 'ForOfStatement') {
      return this.valueOf(loop.right)?.item?.();
    }
    if (!isFunction(owner) || owner.params[0] !== id) return undefined;
    if (parent?.type === 'CallExpression' && parent.callee.type === 'MemberExpression') {
      const visits = VISITS_ITEMS.test(keyOf(parent.callee) ?? '');
      return visits ? this.valueOf(parent.callee.object)?.item?.() : undefined;
    }
    const target =
      parent?.type === 'AssignmentExpression'
        ? parent.left
        : parent?.type === 'VariableDeclarator'
          ? parent.id
          : parent;
    const isKeyed = target?.type === 'Property' || target?.type === 'MemberExpression';
    const name = isKeyed ? keyOf(target) : target?.type === 'Identifier' ? target.name : owner.id?.name;
    return this.entryArguments.get(name ?? '');
  }

  private holder(name: acorn.AnyNode, value: acorn.AnyNode, kind: Entry['kind'] = 'variable'): Entry {
    const { source } = this.script;
    const definition = rangeOf(name);
    const documentation = commentAbove(source, name.start);
    if (!isFunction(value)) return variableEntry({ kind, definition, documentation }, () => this.valueOf(value));
    const parameters = value.params.map(({ start, end }) => source.slice(start, end)).join(', ');
    return { ...functionEntry(`${source.slice(name.start, name.end)}(${parameters})`, documentation), definition };
  }

  private valueOf(node: acorn.AnyNode): Entry | undefined {
    if (node.type === 'ArrayExpression') return valueOfType('Array');
    if (node.type === 'Literal') return valueOfType('regex' in node ? 'RegExp' : typeof node.value);
    if (node.type === 'ObjectExpression') {
      const members = node.properties.flatMap((member): [string, Entry][] =>
        member.type === 'Property' ? [[keyOf(member) ?? '', this.holder(member.key, member.value, 'field')]] : [],
      );
      return { kind: 'variable', members: () => new Map(members) };
    }
    return /^(Identifier|(Member|Call|New|Chain)Expression)$/.test(node.type) ? this.evaluate(node.end) : undefined;
  }
}
