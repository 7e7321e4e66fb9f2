/** The C types that may cross the boundary, and what they are in TypeScript. */

export interface ScalarType {
  typescript: string;
  /** Turns a TypeScript value into a WebAssembly argument. */
  lower(value: string): string;
  /** Turns a WebAssembly result, which is always signed, into a TypeScript value. */
  lift(value: string): string;
}

const same = (value: string) => value;
export const plain = (typescript: string): ScalarType => ({ typescript, lower: same, lift: same });
const boolean: ScalarType = {
  typescript: 'boolean',
  lower: (value) => `+${value}`,
  lift: (value) => `${value} !== 0`,
};

export const SCALAR_TYPES: Record<string, ScalarType> = {
  uint8_t: plain('number'),
  uint16_t: plain('number'),
  uint32_t: { ...plain('number'), lift: (value) => `${value} >>> 0` },
  uint64_t: { ...plain('bigint'), lift: (value) => `BigInt.asUintN(64, ${value})` },
  int32_t: plain('number'),
  double: plain('number'),
  bool: boolean,
  _Bool: boolean,
};

export const ARRAY_TYPES: Record<string, string> = {
  uint8_t: 'Uint8Array',
  uint16_t: 'Uint16Array',
  uint32_t: 'Uint32Array',
  int32_t: 'Int32Array',
  double: 'Float64Array',
};

export const camelCase = (name: string) =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (name: string) => camelCase(`_${name}`);
