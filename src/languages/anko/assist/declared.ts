import { commentAbove } from '../../common/assist/comment.ts';
import { type Entry, functionEntry, variableEntry } from '../../common/assist/entry.ts';
import type { Evaluate } from '../../common/assist/script-view.ts';
import { resolveScopes, type Scope, type Scopes } from '../compiler/scopes.ts';
import { type Block, type Expression, type Name, type Node, type NodeOf, walk, withoutParens } from '../syntax/ast.ts';
import { parseAnko } from '../syntax/parser.ts';
import { valueOfType } from './library.ts';

const LITERAL_TYPES: Partial<Record<Node['kind'], string>> = { int: 'int64', float: 'float64', bool: 'bool' };

/** The names that a script sets, and what can be told about their values. */
export class Declared {
  private readonly script: Block;
  private readonly scopes: Scopes['scopes'];
  /** The statement or function that holds each declared name. */
  private readonly owners = new Map<Name | Node, Node>();

  constructor(
    private readonly source: string,
    private readonly evaluate: Evaluate,
  ) {
    this.script = parseAnko(source).script;
    this.scopes = resolveScopes(this.script, { builtIn: [], host: [] }).scopes;
    walk(this.script, (node) => {
      const names = 'names' in node ? node.names : node.kind === 'assign' ? node.targets : [];
      for (const name of names) this.owners.set(name, node);
      if ((node.kind === 'func' || node.kind === 'module') && node.name) this.owners.set(node.name, node);
    });
  }

  /** Of two with one name, the inner comes later. */
  at(offset: number): [string, Entry][] {
    // A block that has no closing brace ends with its last word, before the cursor.
    const reach = this.source.slice(0, offset).trimEnd().length;
    const isAround = ({ node }: Scope): boolean =>
      node === this.script ||
      (node.from <= offset && (offset < node.to || (reach <= node.to && this.source[node.to - 1] !== '}')));
    return [...this.scopes.values()].filter(isAround).flatMap((scope) => this.entriesOf(scope));
  }

  private entriesOf(scope: Scope | undefined): [string, Entry][] {
    return [...(scope?.variables.values() ?? [])].flatMap(({ name, declaration }): [string, Entry][] =>
      name && declaration ? [[name, this.entryOf(declaration)]] : [],
    );
  }

  private entryOf(name: Name): Entry {
    const owner = this.owners.get(name);
    const own = {
      definition: { from: name.from, to: name.to },
      documentation: owner && commentAbove(this.source, name.from),
    };
    if (owner?.kind === 'module') {
      return { ...own, kind: 'module', members: () => new Map(this.entriesOf(this.scopes.get(owner))) };
    }
    if (owner?.kind === 'forIn') return variableEntry(own, () => this.valueOf(owner.collection)?.item?.());
    if (owner?.kind === 'func') return { ...this.functionOf(name, owner), ...own };
    if (owner?.kind !== 'assign' && owner?.kind !== 'var') return variableEntry(own, () => undefined);

    const names: readonly unknown[] = owner.kind === 'var' ? owner.names : owner.targets;
    const at = names.indexOf(name);
    const isSplit = names.length > owner.values.length;
    const value = owner.values[isSplit ? 0 : at];
    if (value?.kind === 'func') return { ...this.functionOf(name, value), ...own };
    const kind = value?.kind === 'import' ? 'module' : 'variable';
    return variableEntry({ ...own, kind }, () => (isSplit ? this.valueOf(value)?.item?.(at) : this.valueOf(value)));
  }

  private functionOf({ name }: Name, { parameters, variadic, body }: NodeOf<'func'>): Entry {
    const last = body.statements.at(-1);
    const signature = `${name}(${parameters.map((parameter) => parameter.name).join(', ')}${variadic ? '...' : ''})`;
    return {
      ...functionEntry(signature),
      result: () => (last?.kind === 'return' ? this.valueOf(last.values[0]) : undefined),
    };
  }

  private valueOf(expression: Expression | undefined): Entry | undefined {
    const node = expression && withoutParens(expression);
    if (!node) return undefined;
    if (node.kind === 'make' || node.kind === 'new')
      return valueOfType(this.source.slice(node.type.from, node.type.to));
    if (node.kind === 'map') {
      const fields = node.entries.flatMap(({ key, value }): [string, Entry][] => {
        const own = { kind: 'field', definition: { from: key.from, to: key.to } } as const;
        return key.kind === 'string' ? [[key.value, variableEntry(own, () => this.valueOf(value))]] : [];
      });
      return { kind: 'variable', members: () => new Map(fields) };
    }
    const type = LITERAL_TYPES[node.kind];
    if (type) return valueOfType(type);
    return /^(identifier|member|index|slice|call|import|len|string)$/.test(node.kind)
      ? this.evaluate(node.to)
      : undefined;
  }
}
