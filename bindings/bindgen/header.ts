/**
 * Reads the interface of a binary from clang's JSON syntax tree of its header.
 *
 * The tree keeps doc comments but drops array bounds, so each pointer states its direction,
 * secrecy and length in elements as `@param[in] name [secret, count * SOME_BYTES] Prose.`
 * `@remark worker` marks a function that workers call too.
 */
import { ARRAY_TYPES, pascalCase, plain, SCALAR_TYPES, type ScalarType } from './types.ts';

export interface ClangNode {
  id: string;
  kind: string;
  name?: string;
  type?: { qualType: string };
  inner?: ClangNode[];
  value?: string;
  ownedTagDecl?: { id: string };
  text?: string;
  param?: string;
  direction?: 'in' | 'out' | 'in,out';
  explicit?: boolean;
}

export interface ScalarParameter {
  kind: 'scalar';
  name: string;
  doc: string;
  type: ScalarType;
}

export interface ArrayParameter {
  kind: 'array';
  name: string;
  doc: string;
  type: string;
  direction: 'in' | 'out' | 'in,out';
  secret: boolean;
  /** A C expression. */
  length: string;
}

export interface ExportedFunction {
  name: string;
  paragraphs: string[];
  parameters: (ScalarParameter | ArrayParameter)[];
  result: ScalarType | undefined;
  resultDoc: string;
  inWorkers: boolean;
}

export interface Enumeration {
  /** Absent for a bare list of constants. */
  name: string | undefined;
  constants: Map<string, number>;
}

export interface Interface {
  enums: Enumeration[];
  functions: ExportedFunction[];
}

const children = (node: ClangNode | undefined, kind: string) =>
  node?.inner?.filter((child) => child.kind === kind) ?? [];

const descendants = (node: ClangNode): ClangNode[] => [
  node,
  ...(node.inner ?? []).flatMap(descendants),
];

function prose(comment: ClangNode | undefined): string {
  const pieces = comment ? descendants(comment).map(({ text }) => text ?? '') : [];
  return pieces.join('').replace(/\s+/g, ' ').trim();
}

function readEnum(node: ClangNode, typedefs: ClangNode[]): Enumeration {
  const constants = new Map<string, number>();
  let value = -1;
  for (const constant of children(node, 'EnumConstantDecl')) {
    const given = descendants(constant).find(({ kind }) => kind === 'ConstantExpr');
    value = given ? Number(given.value) : value + 1;
    constants.set(constant.name ?? '', value);
  }
  const typedef = typedefs.find(({ inner }) => inner?.[0]?.ownedTagDecl?.id === node.id);
  return { name: typedef?.name, constants };
}

function readScalarType(cType: string, enums: Enumeration[], where: string): ScalarType {
  if (enums.some(({ name }) => name === cType)) return plain(pascalCase(cType));
  const type = SCALAR_TYPES[cType];
  if (!type) throw new Error(`${where}: the type ${cType} cannot cross the boundary`);
  return type;
}

function readParameter(
  node: ClangNode,
  comment: ClangNode | undefined,
  enums: Enumeration[],
  where: string,
): ScalarParameter | ArrayParameter {
  const name = node.name ?? '';
  const cType = node.type?.qualType ?? '';
  const pointer = /^(const )?(\w+) \*(restrict)?$/.exec(cType);
  if (!pointer) {
    return { kind: 'scalar', name, doc: prose(comment), type: readScalarType(cType, enums, where) };
  }

  const [, readOnly, element = ''] = pointer;
  const type = ARRAY_TYPES[element];
  if (!type) throw new Error(`${where}: the type ${cType} cannot cross the boundary`);
  const [tag, secrecy, length = '', doc = ''] =
    /^\[(public|secret), ([^\]]+)\] ?(.*)$/.exec(prose(comment)) ?? [];
  if (!tag || !comment?.explicit || !comment.direction) {
    throw new Error(
      `${where}: a pointer needs @param[in|out|in,out] ${name} [public|secret, length]`,
    );
  }
  const { direction } = comment;
  if ((direction === 'in') !== Boolean(readOnly)) {
    throw new Error(`${where}: a pointer is const exactly when it is tagged [in]`);
  }
  return { kind: 'array', name, doc, type, direction, secret: secrecy === 'secret', length };
}

function readFunction(node: ClangNode, enums: Enumeration[]): ExportedFunction {
  const name = node.name ?? '';
  const [comment] = children(node, 'FullComment');
  const parameters = children(node, 'ParmVarDecl').map((parameter) => {
    const tag = children(comment, 'ParamCommandComment').find((c) => c.param === parameter.name);
    return readParameter(parameter, tag, enums, `${name}(${parameter.name})`);
  });
  const resultType = node.type?.qualType.replace(/ ?\(.*/, '') ?? '';
  const block = (command: string) =>
    prose(children(comment, 'BlockCommandComment').find((c) => c.name === command));
  return {
    name,
    paragraphs: children(comment, 'ParagraphComment').map(prose).filter(Boolean),
    parameters,
    result: resultType === 'void' ? undefined : readScalarType(resultType, enums, name),
    resultDoc: block('return'),
    inWorkers: block('remark') === 'worker',
  };
}

/** Every enumeration, and every function marked ABI_EXPORT but those that the runtime calls. */
export function readInterface(unit: ClangNode): Interface {
  const typedefs = children(unit, 'TypedefDecl');
  const enums = children(unit, 'EnumDecl').map((node) => readEnum(node, typedefs));
  const functions = children(unit, 'FunctionDecl')
    .filter((node) => children(node, 'VisibilityAttr').length > 0 && !node.name?.startsWith('abi_'))
    .map((node) => readFunction(node, enums));
  return { enums, functions };
}
