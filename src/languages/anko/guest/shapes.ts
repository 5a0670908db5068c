/**
 * QuickJS builds an object's layout anew, member by member, unless a live object has each partial layout.
 * Keeping such objects makes every later one like a sample cheaper.
 */
export function keepShapes(...samples: object[]): void {
  const partials = samples.flatMap((sample) =>
    [...Object.keys(sample), ''].map((_, count, keys) => {
      const partial = Object.create(Object.getPrototypeOf(sample));
      for (const key of keys.slice(0, count)) partial[key] = undefined;
      return partial;
    }),
  );
  Object.defineProperty(globalThis, Symbol('shapes'), { value: partials });
}
