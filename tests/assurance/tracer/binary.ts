// Reading and writing the WebAssembly binary format, as far as the tracer needs it.

export const [I32, I64, V128] = [0x7f, 0x7e, 0x7b];
export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  global: 6,
  export: 7,
  code: 10,
};

/** What the tracer cannot decode it refuses, since it could not vouch for it. */
export function unsupported(what: string): never {
  throw new Error(`cannot instrument this module: ${what}`);
}

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public position = 0,
    readonly end = bytes.length,
  ) {}

  get done() {
    return this.position >= this.end;
  }

  byte() {
    return this.done ? unsupported('truncated') : this.bytes[this.position++];
  }

  /** A LEB128 number. Signed and 64-bit ones are consumed correctly, but their value is not. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Consumes `length` bytes and returns a reader over them. */
  take(length: number) {
    if (length > this.end - this.position) unsupported('truncated');
    this.position += length;
    return new Reader(this.bytes, this.position - length, this.position);
  }

  sized() {
    return this.take(this.number());
  }

  rest() {
    return this.bytes.subarray(this.position, this.end);
  }

  clone() {
    return new Reader(this.bytes, this.position, this.end);
  }

  name() {
    return Buffer.from(this.sized().rest()).toString();
  }

  vector<T>(item: () => T) {
    return Array.from({ length: this.number() }, item);
  }
}

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

export function signed(value: bigint): number[] {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, ...signed(value >> 7n)];
}

export const concat = (parts: ArrayLike<number>[]) =>
  Buffer.concat(parts.map((part) => Uint8Array.from(part)));

export const sized = (bytes: ArrayLike<number>) => concat([unsigned(bytes.length), bytes]);
