/**
 * Writes the TypeScript for an interface: its constants, and one function for each export.
 *
 * A wrapper takes the running binary, then every parameter but the [out] arrays. It updates
 * [in,out] arrays in place. With [out] arrays it returns `{ result, ...freshArrays }`, and
 * otherwise the C result alone.
 */
import type { Enumeration, ExportedFunction, Interface } from './header.ts';
import { translateLength } from './length.ts';
import { camelCase, pascalCase, type ScalarType } from './types.ts';

type Parameter = ExportedFunction['parameters'][number];

const isOutput = (parameter: Parameter) =>
  parameter.kind === 'array' && parameter.direction === 'out';
const slot = ({ name }: Parameter) => `$${camelCase(name)}`;
const rawType = ({ typescript }: ScalarType) => (typescript === 'boolean' ? 'number' : typescript);

function writeEnum({ name, constants }: Enumeration): string {
  const lines = [...constants].map(([constant, value]) => `export const ${constant} = ${value};`);
  const union = [...new Set(constants.values())].join(' | ');
  return [...lines, ...(name ? [`export type ${pascalCase(name)} = ${union};`] : [])].join('\n');
}

function writeSignature({ name, parameters, result }: ExportedFunction): string {
  const list = parameters.map(
    (p) => `${p.name}: ${p.kind === 'array' ? 'number' : rawType(p.type)}`,
  );
  return `  ${name}(${list.join(', ')}): ${result ? rawType(result) : 'void'};`;
}

function writeDoc({ paragraphs, parameters, resultDoc }: ExportedFunction): string {
  const describe = (p: Parameter) =>
    p.kind === 'array' ? `[${p.secret ? 'secret' : 'public'}, ${p.length}] ${p.doc}` : p.doc;
  const outputs = parameters
    .filter(isOutput)
    .map((p) => `\`${camelCase(p.name)}\`: ${describe(p)}`);
  const returns = [resultDoc, ...outputs].filter(Boolean);
  const lines = [
    ...paragraphs.flatMap((paragraph) => [paragraph, '']),
    ...parameters
      .filter((p) => !isOutput(p))
      .map((p) => `@param ${camelCase(p.name)} ${describe(p)}`),
    ...returns.map((line, i) => (i === 0 ? `@returns ${line}` : `  ${line}`)),
  ];
  return ['/**', ...lines.map((line) => ` * ${line}`.trimEnd()), ' */'].join('\n');
}

function writeBody(fn: ExportedFunction, all: Interface): string[] {
  const arrays = fn.parameters.filter((parameter) => parameter.kind === 'array');
  const reservations = arrays.map((p) => {
    const name = camelCase(p.name);
    const room = `wasm.reserve(${p.type}, ${translateLength(p.length, fn, all)})`;
    return `const ${slot(p)} = ${room}${p.direction === 'out' ? '' : `.write(${name}, '${name}')`};`;
  });
  const operands = fn.parameters.map((p) =>
    p.kind === 'array' ? `${slot(p)}.address` : p.type.lower(camelCase(p.name)),
  );
  const call = `wasm.exports.${fn.name}(${operands.join(', ')})`;
  const updates = arrays
    .filter(({ direction }) => direction === 'in,out')
    .map((p) => `${slot(p)}.readInto(${camelCase(p.name)});`);
  const outputs = arrays.filter(isOutput).map((p) => `${camelCase(p.name)}: ${slot(p)}.read()`);
  const fields = [...(fn.result ? ['result: $$'] : []), ...outputs];
  const returned = outputs.length > 0 ? `{ ${fields.join(', ')} }` : fn.result && '$$';
  return [
    ...reservations,
    fn.result ? `const $$ = ${fn.result.lift(call)};` : `${call};`,
    ...updates,
    ...(returned ? [`return ${returned};`] : []),
  ];
}

function writeFunction(fn: ExportedFunction, all: Interface, wasmType: string): string {
  const inputs = fn.parameters
    .filter((p) => !isOutput(p))
    .map((p) => `${camelCase(p.name)}: ${p.kind === 'array' ? p.type : p.type.typescript}`);
  return [
    writeDoc(fn),
    `export function ${camelCase(fn.name)}(${[`wasm: ${wasmType}`, ...inputs].join(', ')}) {`,
    '  try {',
    ...writeBody(fn, all).map((line) => `    ${line}`),
    '  } finally {',
    '    wasm.wipe();',
    '  }',
    '}',
  ].join('\n');
}

/** The module for the binary `name`, whose builds carry the custom section `section`. */
export function writeWrappers(name: string, section: string, all: Interface): string {
  const title = pascalCase(name);
  return `import { createLoader } from '../runtime/loader.ts';
import type { AbiExports, Wasm } from '../runtime/memory.ts';
import simd128 from './${name}.base64.ts';

${all.enums.map(writeEnum).join('\n\n')}

export interface ${title}Exports extends AbiExports {
${all.functions.map(writeSignature).join('\n')}
}

export type ${title}Wasm = Wasm<${title}Exports>;

export const load${title}Wasm = createLoader<${title}Exports>({
  name: '${name}',
  section: '${section}',
  simd128,
  scalar: () => import('./${name}-scalar.base64.ts'),
});

${all.functions.map((fn) => writeFunction(fn, all, `${title}Wasm`)).join('\n\n')}
`;
}
