import { type AnyNode, parse } from 'acorn';

/** In the order in which they are tried, since many decoders define all three. */
export const ENTRY_NAMES = ['decodeUplink', 'Decoder', 'Decode'] as const;

function namesDefinedBy(node: AnyNode): string[] {
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'FunctionDeclaration') return node.id ? [node.id.name] : [];
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => namesDefinedBy(id));
  const isAssignment = node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression';
  return isAssignment ? namesDefinedBy((node.expression as { left: AnyNode }).left) : [];
}

/** The entry point, if the script is a vendor's LoRaWAN decoder and not a translator. */
export function decoderEntry(source: string): string | undefined {
  const mentioned = ENTRY_NAMES.filter((name) => new RegExp(`\\b${name}\\b`).test(source));
  if (mentioned.length === 0) return undefined;
  let defined: string[];
  try {
    defined = parse(source, { ecmaVersion: 'latest' }).body.flatMap(namesDefinedBy);
  } catch {
    return undefined;
  }
  if (defined.includes('translate')) return undefined;
  return mentioned.find((name) => defined.includes(name)) ?? (/\bexports\b/.test(source) ? mentioned[0] : undefined);
}
