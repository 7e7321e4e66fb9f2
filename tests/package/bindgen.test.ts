// The binding generator, on hand-made syntax trees in clang's shape, so that no compiler is needed.
import { describe, expect, test } from 'vitest';
import { readInterface } from '../../bindings/bindgen/header.ts';
import { translateLength } from '../../bindings/bindgen/length.ts';
import { writeWrappers } from '../../bindings/bindgen/wrappers.ts';

const parameter = (name: string, qualType: string) => ({
  kind: 'ParmVarDecl',
  name,
  type: { qualType },
});

const exported = (name: string, ...inner: object[]) => ({
  kind: 'FunctionDecl',
  name,
  type: { qualType: 'uint32_t ()' },
  inner: [{ kind: 'VisibilityAttr' }, parameter('bit_count', 'uint32_t'), ...inner],
});

/** A header with `uint32_t run(uint32_t bit_count, TYPE data)`, whose tag is given. */
function read(type: string, direction?: string, text?: string) {
  const tag = {
    kind: 'ParamCommandComment',
    param: 'data',
    direction: direction ?? 'in',
    explicit: direction !== undefined,
    inner: [{ kind: 'TextComment', text }],
  };
  const constants = {
    kind: 'EnumDecl',
    id: '1',
    inner: [{ kind: 'EnumConstantDecl', name: 'ZERO' }],
  };
  const run = exported('run', parameter('data', type), {
    kind: 'FullComment',
    inner: text ? [tag] : [],
  });
  return readInterface({ inner: [constants, exported('size'), run] });
}

test('reads direction, secrecy, length and prose from a tag', () => {
  const { functions } = read('uint16_t *', 'in,out', ' [secret, 2 * bit_count] The counters.');
  expect(functions[1].parameters[1]).toMatchObject({
    type: 'Uint16Array',
    direction: 'in,out',
    secret: true,
    length: '2 * bit_count',
    doc: 'The counters.',
  });
});

test.each([
  ['no comment', ['uint8_t *'], 'a pointer needs'],
  ['no length', ['uint8_t *', 'out', 'Some bytes.'], 'a pointer needs'],
  ['no secrecy', ['uint8_t *', 'out', '[8] Some bytes.'], 'a pointer needs'],
  ['no direction', ['const uint8_t *', undefined, '[public, 8]'], 'a pointer needs'],
  ['a writable input', ['uint8_t *', 'in', '[public, 8]'], 'a pointer is const'],
  ['a constant output', ['const uint8_t *', 'out', '[public, 8]'], 'a pointer is const'],
  ['a structure', ['params *', 'out', '[public, 1]'], 'the type params * cannot'],
  ['a pointer to a pointer', ['uint8_t **', 'out', '[public, 1]'], 'the type uint8_t ** cannot'],
])('a pointer with %s fails the build', (_, [type, direction, text], message) => {
  expect(() => read(type, direction, text)).toThrow(`run(data): ${message}`);
});

describe('a length', () => {
  const all = read('uint8_t *', 'out', '[public, 1]');
  const translate = (length: string) => translateLength(length, all.functions[1], all);

  test.each([
    ['(bit_count + 7) / 8', 2],
    ['bit_count / 4 * 4 + ZERO', 8],
    ['2 * size(bit_count - 1)', 2000],
  ])('%s has its value in C', (length, value) => {
    const evaluate = new Function('wasm', 'bitCount', 'ZERO', `return ${translate(length)}`);
    expect(evaluate({ exports: { size: (n) => 100 * n } }, 11, 0)).toBe(value);
  });

  test.each(['bits', 'data', 'size()', 'run(1, 2)', 'other(1)', '1.5', 'a.b'])(
    'cannot be %s',
    (length) => {
      expect(() => translate(length)).toThrow('cannot use');
    },
  );
});

describe("a worker's call", () => {
  function write(inWorkers: boolean, ...tag) {
    const all = read(...tag);
    all.functions[1].inWorkers = inWorkers;
    return writeWrappers('test', 'section', all);
  }

  test('is written only for a function that asks for it', () => {
    const tag = ['uint8_t *', 'out', '[public, 2 * bit_count]'];
    expect(write(false, ...tag)).not.toMatch(/worker|runCall/i);
    expect(write(true, ...tag)).toContain(
      "request: { name: 'run', operands: [bitCount, new Uint8Array((2 * bitCount))] }",
    );
  });

  test.each([
    [['uint8_t *', 'in,out', '[public, 1]'], 'a worker cannot update data'],
    [['uint8_t *', 'out', '[public, size(1)]'], 'cannot use "size"'],
    [['const uint8_t *', 'in', '[public, 1]'], 'needs a result and an [out] array'],
  ])('with %j fails the build', (tag, message) => {
    expect(() => write(true, ...tag)).toThrow(message);
  });
});
