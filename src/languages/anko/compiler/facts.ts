import type { Node } from '../syntax/ast.ts';
import type { Variable } from './scopes.ts';
import { ANY, int64, join, NEVER, type StaticType, widen } from './static-type.ts';

/** A variable, or a function as the holder of its result. */
export type Slot = Variable | Node;

/** `aliased` may hold an alias. `inspected` meets an operator that can tell. A counter `rises` or `falls`. */
type Trait = 'aliased' | 'inspected' | 'rises' | 'falls';

/** The largest step that makes a variable a counter. */
export const MOST_STEP = 2 ** 16;
/** Two thousand million of the largest steps: more than any run has time for, and still far from inexact. */
const MOST_DRIFT = 2 ** 47;
const CHANGES_BEFORE_WIDENING = 3;

/**
 * What compiling has learnt of the whole script. It only grows, and the script is compiled again
 * until it stops, so inference and code generation are one piece of logic and cannot disagree.
 */
export class Facts {
  changed = false;
  private readonly slots = new Map<Slot, { type: StaticType; changes: number }>();
  private readonly traits = new Map<Slot, Set<Trait>>();
  private readonly mutated = new Set<string>();

  private readonly initial: StaticType;

  constructor(readonly infers = true) {
    this.initial = infers ? NEVER : ANY;
  }

  typeOf(slot: Slot): StaticType {
    const type = this.slots.get(slot)?.type ?? this.initial;
    if (type.kind !== 'known' || type.name !== 'int64') return type;
    return int64(
      type.min - (this.has(slot, 'falls') ? MOST_DRIFT : 0),
      type.max + (this.has(slot, 'rises') ? MOST_DRIFT : 0),
    );
  }

  admit(slot: Slot, type: StaticType): void {
    const { type: before, changes } = this.slots.get(slot) ?? { type: this.initial, changes: 0 };
    const after = join(before, type);
    if (after === before) return;
    this.slots.set(slot, { type: changes < CHANGES_BEFORE_WIDENING ? after : widen(after), changes: changes + 1 });
    this.changed = true;
  }

  has(slot: Slot, trait: Trait): boolean {
    return this.traits.get(slot)?.has(trait) ?? false;
  }

  mark(slot: Slot, trait: Trait): void {
    if (this.has(slot, trait)) return;
    this.traits.set(slot, new Set(this.traits.get(slot)).add(trait));
    if (trait === 'aliased') this.admit(slot, ANY);
    this.changed = true;
  }

  /** The script changes elements of containers of this type, or with `any`, of a type that is not known. */
  mutate(container: string): void {
    this.changed ||= !this.mutated.has(container);
    this.mutated.add(container);
  }

  isMutated(container: string): boolean {
    return container === 'any' ? this.mutated.size > 0 : this.mutated.has(container) || this.mutated.has('any');
  }
}
