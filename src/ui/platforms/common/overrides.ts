/**
 * Changes the override whose identifying members equal `identity`, or adds one. An override that is left
 * with nothing but its identity is removed, so that the proposal applies again.
 */
export function withOverride<Override extends object>(
  overrides: readonly Override[],
  identity: NoInfer<Override>,
  change: Partial<NoInfer<Override>>,
): Override[] {
  const current = findOverride(overrides, identity);
  const changed = { ...(current ?? identity), ...change };
  const isEmpty = Object.entries(changed).every(([key, value]) => key in identity || value === undefined);
  const kept = isEmpty ? [] : [changed];
  return current ? overrides.flatMap((override) => (override === current ? kept : override)) : [...overrides, ...kept];
}

export function findOverride<Override extends object>(
  overrides: readonly Override[],
  identity: NoInfer<Override>,
): Override | undefined {
  const keys = Object.keys(identity) as (keyof Override)[];
  return overrides.find((override) =>
    keys.every((key) => JSON.stringify(override[key]) === JSON.stringify(identity[key])),
  );
}

/** What each group of a platform's settings gets. */
export interface SettingsGroupProps<Settings, Detail> {
  detail: Detail;
  settings: Settings;
  change(changes: Partial<Settings>): void;
}
