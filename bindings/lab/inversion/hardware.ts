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

export const hardware = {
  /** One product with a sparse factor of this weight (Equation 1). */
  sparseProductCycles(options: Bus & { weight: number }): number {
    const chunks = readChunks('sparseProductCycles', options, ['weight']);
    return (chunks + 4) * checkInteger('weight', options.weight, 1, 2 * options.r) + 1;
  },

  /** One dense product, by the schoolbook multiplier that the paper compares with (Equation 5). */
  denseProductCycles(options: Bus): number {
    return schoolbookCycles(readChunks('denseProductCycles', options));
  },

  /** One inversion by divsteps (Equation 3). The authors' own design for s = 1 is a bit faster. */
  divstepsInversionCycles(options: InverterDesign): number {
    const known = ['stepSize', 'controlSteps', 'pipelineSteps'];
    const chunks = readChunks('divstepsInversionCycles', options, known);
    const { r, busBits, controlSteps = busBits > 64 ? 1 : 2, pipelineSteps = 8 } = options;
    const s = checkInteger('stepSize', options.stepSize, 1, busBits);
    const control = Math.ceil(s / checkInteger('controlSteps', controlSteps, 1, MAX_WIDTH));
    const u = checkInteger('pipelineSteps', pipelineSteps, 1, MAX_WIDTH);

    const main = Math.floor((2 * r - 1) / s) * (3 + control + Math.ceil(s / u) + chunks);
    // The paper prints a floor for rho, but its tables follow the ceiling.
    const remainder = Math.ceil(((2 * r - 1) % s) / u) + control + chunks;
    const reverseAndShift = 3 * chunks + 13;
    return main + remainder + reverseAndShift;
  },

  /** One inversion by Itoh and Tsujii's chain (Equation 4), which the paper gives as an estimate. */
  fermatInversionCycles(options: Bus): number {
    const chunks = readChunks('fermatInversionCycles', options);
    const { r } = options;
    const product = schoolbookCycles(chunks);
    return floorLog2(r) * (r + product) + weightOf(r - 2) * (chunks + product);
  },
};
