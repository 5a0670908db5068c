import type { Gateway, TranslatorContext } from '../../../model/context.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Direction } from '../../common/assist/contract.ts';
import type { Block, Expression, Node } from '../syntax/ast.ts';
import type { Parsed } from '../syntax/parser.ts';
import { Analysis } from './analysis.ts';
import { toDiagnostics } from './finding.ts';
import { GATEWAY_CHECK_SOURCE } from './gateway-check.ts';
import { checkNewerLibrary } from './generations/newer-library.ts';
import { checkNewerSyntax } from './generations/newer-syntax.ts';
import { checkPrecedence } from './generations/precedence.ts';
import { checkStatements } from './generations/statements.ts';
import { checkShortCircuits } from './generations/truth.ts';
import { checkObserved, checkValues } from './generations/values.ts';
import { checkMembers } from './members.ts';
import { checkEntries, checkNames } from './names.ts';
import type { Operand } from './operand.ts';
import { checkJumps } from './traps/jumps.ts';
import { checkLayouts, checkLiterals } from './traps/literals.ts';
import { checkOperators, withXorFixes } from './traps/operators.ts';
import { checkVariables } from './traps/variables.ts';

const CHECKS = [
  checkNames,
  checkMembers,
  checkPrecedence,
  checkValues,
  checkShortCircuits,
  checkStatements,
  checkNewerSyntax,
  checkNewerLibrary,
  checkLiterals,
  checkOperators,
  checkJumps,
  checkVariables,
];

/** The gateway check is made of differences, and has to be exported as it is. */
function gatewayFor(source: string, { gateway }: TranslatorContext): Gateway {
  return source === GATEWAY_CHECK_SOURCE ? { ...gateway, ankoGeneration: 'current' } : gateway;
}

/** Everything that can be told about a script without running it. Syntax errors come alone. */
export function checkAnko(
  source: string,
  parsed: Parsed,
  direction: Direction,
  context: TranslatorContext,
): Diagnostic[] {
  if (parsed.diagnostics.length > 0) return withXorFixes(source, parsed.script, parsed.diagnostics);
  const analysis = new Analysis(source, parsed.script, direction, context);
  const findings = CHECKS.flatMap((check) => check(analysis)).sort((a, b) => a.range.from - b.range.from);
  return [
    ...checkEntries(analysis),
    ...toDiagnostics(findings, gatewayFor(source, context)),
    ...checkLayouts(analysis),
  ];
}

/** Turns what `watch` tells from inside the sandbox into the problems that `checkAnko` could not see. */
export function observer(
  source: string,
  script: Block,
  direction: Direction,
  context: TranslatorContext,
  nodeAt: (site: number) => Node | undefined,
): (observation: string) => Diagnostic[] {
  let analysis: Analysis | undefined;
  return (observation) => {
    const [site, left, right] = observation.split(' ') as [string, Operand, Operand?];
    const node = nodeAt(Number(site));
    if (!node) return [];
    analysis ??= new Analysis(source, script, direction, context);
    return toDiagnostics(checkObserved(analysis, node as Expression, left, right), gatewayFor(source, context));
  };
}
