// Turns a declaration into one line of code for itself and one for each member, each with its comment.
import ts from 'typescript';

/**
 * @typedef {{ code: string, comment: string }} Line
 * @typedef {Line & { members: Line[], bases: string[] }} Outline
 */

/** @param {ts.Node} node */
function commentOf(node) {
  const text = ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc).at(-1)?.getText() ?? '';
  return text
    .replace(/^\/\*\*|\*\/$/g, '')
    .replace(/(?:\s*\n\s*\*?)+\s*/g, ' ')
    .trim();
}

/** @param {string} code */
const tidy = (code) =>
  code
    .replace(/\s+/g, ' ')
    .replace(/import\([^)]*\)\./g, '')
    .replace(/^ ?(export )?(declare )?|[; ]+$|;(?= })/g, '')
    .replaceAll('"', "'");

/** @param {ts.ClassElement | ts.TypeElement} member */
function isVisible(member) {
  if (member.name !== undefined && ts.isPrivateIdentifier(member.name)) return false;
  return !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) || ts.isConstructorDeclaration(member);
}

/** What holds the members: the declaration, or the one object type that it names. @param {ts.Declaration} node */
function bodyOf(node) {
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return node;
  const type = ts.isVariableDeclaration(node) || ts.isTypeAliasDeclaration(node) ? node.type : undefined;
  const isFrozen = type !== undefined && ts.isTypeReferenceNode(type) && type.typeName.getText() === 'Readonly';
  const inner = isFrozen ? type.typeArguments?.[0] : type;
  return inner !== undefined && ts.isTypeLiteralNode(inner) ? inner : undefined;
}

/**
 * @param {ts.TypeChecker} checker
 * @param {(identifier: ts.Identifier) => string} refer Is given every identifier, and says how to spell it.
 * @returns {(declaration: ts.Declaration) => Outline}
 */
export function makeOutliner(checker, refer) {
  /** `(typeof NAMES)[number]` and `keyof typeof TABLE` are spelt out, if they come to literals. @param {ts.Node} node */
  function literalsOf(node) {
    const isDerived = ts.isIndexedAccessTypeNode(node) || ts.isTypeOperatorNode(node) || ts.isTypeQueryNode(node);
    if (!isDerived || !/\btypeof\b/.test(node.getText())) return undefined;
    const type = checker.getTypeFromTypeNode(node);
    const parts = type.isUnion() ? type.types : [type];
    if (!parts.every((part) => part.isLiteral())) return undefined;
    const literals = parts.map((part) => checker.typeToString(part)).sort();
    return ts.isArrayTypeNode(node.parent) ? `(${literals.join(' | ')})` : literals.join(' | ');
  }

  /** Without comments, and without the members of `body`. @param {ts.Node} node @param {ts.Node} [body] @returns {string} */
  function print(node, body) {
    if (ts.isJSDoc(node)) return '';
    const space = node.getLeadingTriviaWidth() > 0 ? ' ' : '';
    if (ts.isIdentifier(node)) return space + refer(node);
    const literals = literalsOf(node);
    if (literals !== undefined) return space + literals;
    const children = node.getChildren();
    if (children.length === 0) return space + node.getText();
    const members = node === body ? children.findIndex(({ kind }) => kind === ts.SyntaxKind.OpenBraceToken) + 1 : -1;
    return children.map((child, index) => (index === members ? '…' : print(child, body))).join('');
  }

  /** A member that is `typeof` some function is shown as that function. @param {ts.ClassElement | ts.TypeElement} member */
  function linesOf(member) {
    const type = ts.isPropertySignature(member) ? member.type : undefined;
    const named = type !== undefined && ts.isTypeQueryNode(type) ? checker.getTypeFromTypeNode(type).symbol : undefined;
    const overloads = named?.declarations?.filter(ts.isFunctionDeclaration) ?? [];
    if (overloads.length === 0) return [{ code: tidy(print(member)), comment: commentOf(member) }];
    return overloads.map((overload) => {
      const afterName = overload.getChildren().filter(({ pos }) => pos >= (overload.name?.end ?? 0));
      const code = tidy(member.name?.getText() + afterName.map((child) => print(child)).join(''));
      return { code, comment: commentOf(member) || commentOf(overload) };
    });
  }

  return (declaration) => {
    const body = bodyOf(declaration);
    const heritage = body === undefined || ts.isTypeLiteralNode(body) ? [] : (body.heritageClauses ?? []);
    const keyword = ts.isVariableDeclaration(declaration) ? 'const ' : '';
    return {
      code: tidy(keyword + print(declaration, body)).replace(/\{… ?\}/, '{…}'),
      comment: commentOf(declaration),
      members: [...(body?.members ?? [])].filter(isVisible).flatMap(linesOf),
      bases: heritage.flatMap(({ types }) => types.map(({ expression }) => tidy(print(expression)))),
    };
  };
}
