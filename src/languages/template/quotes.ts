import type { Action, Statement } from './syntax/ast.ts';

/** The actions that stand inside a JSON string, going by the quotes in the text around them. */
export function actionsInQuotes(body: Statement[]): Set<Action> {
  const found = new Set<Action>();
  const follow = (statements: Statement[], startsInside: boolean): boolean => {
    let inside = startsInside;
    for (const statement of statements) {
      if (statement.kind === 'text') {
        for (const [token] of statement.text.matchAll(/\\.|"/g)) inside = inside !== (token === '"');
      } else if (statement.kind === 'action') {
        if (inside) found.add(statement);
      } else if ('branches' in statement) {
        const bodies = [...statement.branches.map((branch) => branch.body), statement.otherwise ?? []];
        inside = bodies.map((branch): boolean => follow(branch, inside))[0] as boolean;
      }
    }
    return inside;
  };
  follow(body, false);
  return found;
}
