/**
 * A model of the FPGA design of Richter-Brockmann, Chen, Ghosh and Güneysu, "Racing BIKE". These are
 * the paper's formulas for clock cycles. They say nothing about this package's own speed.
 */
import { checkInteger } from '../../runtime/options.ts';
import { readBlockLength } from '../ring/primes.ts';
import { floorLog2, weightOf } from './decompositions.ts';

export interface Bus {
  r: number;
  /** The paper's b: how many bits one memory access moves. */
  busBits: number;
}

export interface InverterDesign extends Bus {
  /** s: divsteps in each pass over the polynomials, at most `busBits`. */
  stepSize: number;
  /** d: divsteps of control bits in one cycle. As in the paper, 2 up to a 64-bit bus, then 1. */
  controlSteps?: number | undefined;
  /** u: divsteps of the update between two pipeline registers. 8 by default. */
  pipelineSteps?: number | undefined;
}

const MAX_WIDTH = 65536;

/** The number of bus words in a polynomial. */
function readChunks(caller: string, options: Bus, others: string[] = []): number {
  const r = readBlockLength(caller, options, ['busBits', ...others]);
  return Math.ceil(r / checkInteger('busBits', options.busBits, 1, MAX_WIDTH));
}

const schoolbookCycles = (chunks: number) => chunks * (chunks + 3) + 1;

const sparseCycles = (chunks: number, r: number, weight: unknown) =>
  (chunks + 4) * checkInteger('weight', weight, 1, 2 * r) + 1;

const INVERTER_OPTIONS = ['stepSize', 'controlSteps', 'pipelineSteps'];

function inverterCycles(chunks: number, design: InverterDesign): number {
  const { r, busBits, controlSteps = busBits > 64 ? 1 : 2, pipelineSteps = 8 } = design;
  const s = checkInteger('stepSize', design.stepSize, 1, busBits);
  const control = Math.ceil(s / checkInteger('controlSteps', controlSteps, 1, MAX_WIDTH));
  const u = checkInteger('pipelineSteps', pipelineSteps, 1, MAX_WIDTH);

  const main = Math.floor((2 * r - 1) / s) * (3 + control + Math.ceil(s / u) + chunks);
  // The paper prints a floor for rho, but its tables follow the ceiling.
  const remainder = Math.ceil(((2 * r - 1) % s) / u) + control + chunks;
  const reverseAndShift = 3 * chunks + 13;
  return main + remainder + reverseAndShift;
}

export const hardware = {
  /** One product with a sparse factor of this weight (Equation 1). */
  sparseProductCycles(options: Bus & { weight: number }): number {
    const chunks = readChunks('sparseProductCycles', options, ['weight']);
    return sparseCycles(chunks, options.r, options.weight);
  },

  /** One dense product, by the schoolbook multiplier that the paper compares with (Equation 5). */
  denseProductCycles(options: Bus): number {
    return schoolbookCycles(readChunks('denseProductCycles', options));
  },

  /** One inversion by divsteps (Equation 3). The authors' own design for s = 1 is a bit faster. */
  divstepsInversionCycles(options: InverterDesign): number {
    const chunks = readChunks('divstepsInversionCycles', options, INVERTER_OPTIONS);
    return inverterCycles(chunks, options);
  },

  /**
   * A key generation: the inversion of h0 by divsteps, and its product with an h1 of this weight.
   * The paper has no formula for drawing the key, so this is 577 to 588 cycles short of its Table 5.
   */
  keygenCycles(options: InverterDesign & { weight: number }): number {
    const chunks = readChunks('keygenCycles', options, [...INVERTER_OPTIONS, 'weight']);
    return inverterCycles(chunks, options) + sparseCycles(chunks, options.r, options.weight);
  },

  /** One inversion by Itoh and Tsujii's chain (Equation 4), which the paper gives as an estimate. */
  fermatInversionCycles(options: Bus): number {
    const chunks = readChunks('fermatInversionCycles', options);
    const { r } = options;
    const product = schoolbookCycles(chunks);
    return floorLog2(r) * (r + product) + weightOf(r - 2) * (chunks + product);
  },
};
