import type { Lab } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { count, plural } from '../../ui/format.ts';
import { Prose } from '../../ui/text.tsx';
import { setUp } from '../../work/decoding.ts';
import { DECODER_NAMES } from './decoders.ts';
import { type Settings, useSettings } from './settings.ts';
import { Workbench } from './workbench.tsx';

/** The rule of the decoder's first threshold, if it is a line in the syndrome's weight. */
function describeRule(lab: Lab, { puzzle, decoder }: Settings): string {
  const rule = lab.schedule(setUp(puzzle, decoder))[0]?.threshold;
  if (typeof rule !== 'object' || rule.rule !== 'line') return '';
  const floor = rule.minimum ? ` and never below ${rule.minimum}` : '';
  return `${DECODER_NAMES[decoder][0]}’s threshold follows the syndrome’s weight down. Here it is $${rule.slope} |s| + ${rule.intercept}$, rounded ${rule.round ?? 'down'}${floor}.`;
}

export default function Real({ link, lab }: PageProps & { lab: Lab }) {
  const settings = useSettings(link, { size: 1 });
  const { size, code, puzzle, decoder } = settings;
  const { r, d, t, run } = puzzle;
  const usual = size !== 'toy' && r === code.r && t === code.t && run === 0;
  return (
    <>
      <Prose>
        <p>
          {usual ? `This is Alice’s task at level ${size}:` : 'In this variation on Alice’s task,'}{' '}
          {DECODER_NAMES[decoder][0]} must find {plural(t, 'error')} in {count(2 * r)} bits. Each
          bit sits in {d} checks, so the counters form two hills, one of errors and one of clean
          bits. Where they overlap, no threshold can part them. If all goes well, they drift apart.
        </p>
      </Prose>
      <Workbench lab={lab} link={link} settings={settings} />
      <Prose>
        <p>
          Decoding is an avalanche. Each error that is fixed stops hiding others and stops casting
          suspicion on clean bits. The errors’ counters climb, the clean bits’ counters sink, and
          the next step is easier than the last.
        </p>
        <p>
          {describeRule(lab, settings)} Pick a spot on the map to zoom in until you can read single
          counters, and drag it to look around.
        </p>
      </Prose>
    </>
  );
}
