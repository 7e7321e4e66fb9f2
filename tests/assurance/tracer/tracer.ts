// Compares what runs of an instrumented module reveal. Constant-time code reveals the same whatever
// the secret. It needs only Node and names the place of a leak, but sees only the inputs that it is
// given. native/engines.check.ts covers all inputs, and the engines' machine code.
import { CHANNELS, FIELDS, globalName, type Site } from './instrument.ts';

type Run = () => unknown;
type Channel = (typeof CHANNELS)[number];

const NO_LIMIT = -1;

export class Tracer {
  constructor(
    readonly exports: WebAssembly.Exports,
    readonly sites: Map<number, Site>,
  ) {}

  /** The hash of each channel's first `limit` events, the last one's site, and the count of all. */
  trace(run: Run, limit = NO_LIMIT) {
    const cell = (channel, field) => this.exports[globalName(channel, field)] as WebAssembly.Global;
    for (const channel of CHANNELS) {
      for (const field of FIELDS)
        cell(channel, field).value = BigInt(field === 'limit' ? limit : 0);
    }
    run();
    const read = (channel: Channel) => ({
      hash: cell(channel, 'hash').value,
      count: Number(cell(channel, 'count').value),
      site: this.sites.get(Number(cell(channel, 'site').value)),
    });
    return { flow: read('flow'), select: read('select') };
  }

  /**
   * Traces named, repeatable runs. For each that differs from the first, reports the first event
   * that differs in each channel. An empty list means that no leak was seen.
   */
  leaks(runs: Record<string, Run>) {
    const [[, reference], ...others] = Object.entries(runs);
    if (others.length === 0) throw new Error('nothing to compare with');
    reference(); // tables of public values may be filled on a first call
    const expected = this.trace(reference);
    if (CHANNELS.every((channel) => expected[channel].count === 0))
      throw new Error('nothing was traced');
    const differing = (run: Run) => {
      const actual = this.trace(run);
      return CHANNELS.filter((channel) => actual[channel].hash !== expected[channel].hash);
    };
    if (differing(reference).length > 0) throw new Error('the run is not repeatable');
    return others.flatMap(([label, run]) =>
      differing(run).map((channel) => ({
        run: label,
        channel,
        ...this.#locate(channel, reference, run),
      })),
    );
  }

  /** Bisects for the first event that differs, in about 2 log2(events) runs. */
  #locate(channel: Channel, ...pair: [Run, Run]) {
    const traceBoth = (limit?: number) => pair.map((run) => this.trace(run, limit)[channel]);
    let [same, event] = [0, Math.max(...traceBoth().map(({ count }) => count))];
    while (event - same > 1) {
      const middle = Math.floor((same + event) / 2);
      const [a, b] = traceBoth(middle);
      if (a.hash === b.hash) same = middle;
      else event = middle;
    }
    return { event, ...traceBoth(event).find(({ count }) => count >= event).site };
  }
}
