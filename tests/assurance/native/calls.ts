// Calls of the KEM's exports, recorded with their results so that other hosts can replay them. What
// each export takes, and which of it is secret, is read from native/bike.h.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as generated from '../../../bindings/generated/kem.ts';
import { digest } from '../../support/bytes.ts';
import { ROOT } from '../../support/package.ts';

export interface Argument {
  /** A scalar has only this. */
  value?: number;
  /** An input's bytes, or those that an output must get. */
  bytes?: Uint8Array;
  isOutput?: boolean;
  isSecret?: boolean;
}

export interface Call {
  name: string;
  label: string;
  args: Argument[];
  result: number | undefined;
  /** How often the specification lets it branch on the bytes of its secret and public inputs. */
  verdicts: { secret: number; public: number };
}

const DECLARATION = /\/\*\*((?:(?!\*\/).)*)\*\/\s*ABI_EXPORT \w+ (\w+)\(([^)]*)\)/gs;

function readSignatures() {
  const header = readFileSync(join(ROOT, 'native/bike.h'), 'utf8');
  return [...header.matchAll(DECLARATION)].map(([, comment, name, list]) => {
    const parameters = list.match(/\w+(?=,|$)/g).map((parameter) => {
      const tag = new RegExp(`@param\\[(in|out)\\] ${parameter} \\[(public|secret), ([^\\]]+)\\]`);
      const [, direction, secrecy, length] = tag.exec(comment) ?? [];
      return { parameter, length, isOutput: direction === 'out', isSecret: secrecy === 'secret' };
    });
    return [name, parameters] as const;
  });
}

const signatures = new Map(readSignatures());
const wasm = await generated.loadKemWasm();

/** Every export of the binary that is not part of the ABI or of Emscripten's start-up. */
export const EXPORTS = Object.keys(wasm.exports).filter(
  (name) => typeof wasm.exports[name] === 'function' && !/^(abi_|emscripten_|_)/.test(name),
);

/** The value of a tag's length, whose syntax C and JavaScript share. */
function evaluate(length: string, values: object) {
  const scope = { ...generated, ...wasm.exports, ...values };
  return new Function(...Object.keys(scope), `return ${length}`)(...Object.values(scope));
}

/** Makes a call, with arguments by their names in the header. Gives it, and its outputs by name. */
export function record(name: string, values: object, verdicts = {}) {
  const parameters = signatures.get(name);
  const slots = parameters.map(({ parameter, length, isOutput }) => {
    const slot = length && wasm.reserve(Uint8Array, evaluate(length, values));
    return slot && !isOutput ? slot.write(values[parameter], parameter) : slot;
  });
  const given = parameters.map(({ parameter }, i) => slots[i]?.address ?? values[parameter]);
  const result = wasm.exports[name](...given);
  const args = parameters.map(({ isOutput, isSecret }, i) =>
    slots[i] ? { bytes: slots[i].read(), isOutput, isSecret } : { value: given[i] },
  );
  wasm.wipe();

  const label = `${name}(${args.flatMap(({ value }) => value ?? []).join(', ')}) = ${result}`;
  const call: Call = { name, label, args, result, verdicts: { secret: 0, public: 0, ...verdicts } };
  const named = parameters.map(({ parameter }, i) => [parameter, args[i].bytes]);
  return { call, ...Object.fromEntries(named) };
}

/** Saves bytes under a name made of their hash, and returns the path. */
export function save(folder: string, bytes: Uint8Array) {
  const path = join(folder, digest('sha256', bytes).slice(0, 16));
  writeFileSync(path, bytes);
  return path;
}
