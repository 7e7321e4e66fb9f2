/** Translates the length in a tag from C to TypeScript. The two share their expression syntax. */
import { parseAst } from 'rolldown/parseAst';
import type { ExportedFunction, Interface } from './header.ts';
import { camelCase } from './types.ts';

type Statement = ReturnType<typeof parseAst>['body'][number];
type Expression = Extract<Statement, { type: 'ExpressionStatement' }>['expression'];

/** A length may use integers, arithmetic, scalar parameters, enum constants and scalar exports. */
export function translateLength(length: string, owner: ExportedFunction, all: Interface): string {
  const refuse = (part: string): never => {
    throw new Error(`${owner.name}: cannot use "${part}" in the length "${length}"`);
  };

  function identifier(name: string): string {
    const parameter = owner.parameters.find((candidate) => candidate.name === name);
    if (parameter?.kind === 'scalar') return parameter.type.lower(camelCase(name));
    return all.enums.some(({ constants }) => constants.has(name)) ? name : refuse(name);
  }

  function call(name: string, operands: string[]): string {
    const parameters = all.functions.find((candidate) => candidate.name === name)?.parameters;
    const fits = parameters?.length === operands.length;
    if (!fits || parameters.some(({ kind }) => kind === 'array')) refuse(name);
    return `wasm.exports.${name}(${operands.join(', ')})`;
  }

  function translate(node: Expression): string {
    if (node.type === 'Literal' && Number.isInteger(node.value)) return `${node.value}`;
    if (node.type === 'Identifier') return identifier(node.name);
    if (node.type === 'ParenthesizedExpression') return translate(node.expression);
    if (node.type === 'BinaryExpression' && /^([-+*/%]|<<|>>)$/.test(node.operator)) {
      const operands = [node.left as Expression, node.right].map(translate);
      return `${node.operator === '/' ? 'Math.trunc' : ''}(${operands.join(` ${node.operator} `)})`;
    }
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier') {
      return call(node.callee.name, (node.arguments as Expression[]).map(translate));
    }
    return refuse(length.slice(node.start, node.end));
  }

  const [statement] = parseAst(length).body;
  return statement?.type === 'ExpressionStatement'
    ? translate(statement.expression)
    : refuse(length);
}
