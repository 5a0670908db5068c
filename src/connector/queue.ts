/** Counted for each item besides its bytes, so that empty ones fill the queue too. */
const ITEM_COST = 128;

/** First in, first out, and knows how much it holds. `Array.shift` would copy a long array each time. */
export class Queue<Item> {
  readonly #entries = new Map<number, { item: Item; cost: number }>();
  #first = 0;
  #bytes = 0;

  get length(): number {
    return this.#entries.size;
  }

  get bytes(): number {
    return this.#bytes;
  }

  push(item: Item, bytes: number): void {
    const cost = bytes + ITEM_COST;
    this.#entries.set(this.#first + this.length, { item, cost });
    this.#bytes += cost;
  }

  shift(): Item | undefined {
    const entry = this.#entries.get(this.#first);
    if (!entry) return undefined;
    this.#entries.delete(this.#first++);
    this.#bytes -= entry.cost;
    return entry.item;
  }
}
