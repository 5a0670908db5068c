import type { Diagnostic } from '../../model/diagnostic.ts';
import { REFUSED_PACKAGES } from './builtins.ts';
import { Refusal } from './library.ts';
import { type Block, type Node, walk } from './syntax/ast.ts';

/** Warnings, not errors: a gateway may well run these, so the script can still be exported. */
export function findRefusals(script: Block): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  walk(script, (node) => {
    const what = refusedIn(node);
    if (!what) return;
    const range = { from: node.from, to: node.to };
    diagnostics.push({ severity: 'warning', code: 'not-previewed', message: new Refusal(what).message, range });
  });
  return diagnostics;
}

function refusedIn(node: Node): string | undefined {
  if (node.kind === 'go') return 'goroutines';
  if (node.kind === 'channel' && node.operands.length === 2)
    return 'channels. For "less than a negative number", write < -';
  if (node.kind === 'channel' || node.kind === 'close') return 'channels';
  if (node.kind === 'make' && node.type.kind === 'channelType') return 'channels';
  const path = node.kind === 'import' && node.argument.kind === 'string' ? node.argument.value : '';
  return REFUSED_PACKAGES.includes(path) ? `the package "${path}"` : undefined;
}
