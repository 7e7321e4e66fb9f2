/** The lab's calls for the earlier schemes. */
import type { LabWasm } from '../../generated/lab.ts';
import { createScheme, type Scheme, type SchemeOptions } from './scheme.ts';
import type { SchemeName } from './sets.ts';

export function schemeCalls(wasm: LabWasm) {
  return {
    /**
     * One of the earlier BIKE schemes, on raw bytes. It is for study, never for secrets.
     *
     * @example
     * const { publicKey, secretKey } = lab.scheme('BIKE3-L1', { decoder: 'd2' }).keygen();
     */
    scheme(name: SchemeName, options?: SchemeOptions): Scheme {
      return createScheme(wasm, name, options);
    },
  };
}
