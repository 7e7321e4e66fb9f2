import type { Lab } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { count, plural } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { Prose } from '../../ui/text.tsx';
import { DECODER_NAMES } from './decoders.ts';
import { useSettings } from './settings.ts';
import { Workbench } from './workbench.tsx';

export default function Toy({ link, lab }: PageProps & { lab: Lab }) {
  const settings = useSettings(link, { size: 'toy' });
  const { puzzle, decoder } = settings;
  return (
    <>
      <Prose>
        <p>
          Flipping one bit at a time is slow. BIKE’s decoder picks a <em>threshold</em>, and flips
          every bit whose counter reaches it. Here {DECODER_NAMES[decoder][0]} looks for{' '}
          {plural(puzzle.t, 'error')} in {count(2 * puzzle.r)} bits, each in {puzzle.d} checks. We
          know where the errors are and mark them. The decoder sees only the counters.
        </p>
      </Prose>
      <Workbench lab={lab} link={link} settings={settings} />
      <Prose>
        <p>
          The first step is the riskiest, because that is when errors hide each other most. So the
          Black-Gray-Flip decoder, BGF, takes notes. The bits that it flips are <em>black</em>.
          Those that only just miss the threshold are <em>gray</em>.
        </p>
        <p>
          With some errors gone, the counters are clearer, and both lists get a second look. Black
          bits that now look wrong are flipped back, and gray bits that still look wrong are
          flipped. Four plain steps finish the job, seven in all.
        </p>
      </Prose>
      <Question
        link={link}
        ask="At real size, more than a hundred errors hide among tens of thousands of bits. How many of them does the first step of BGF dare to flip?"
        options={['Nearly all of them', 'Two thirds', 'Fewer than half']}
        answer={3}
        proofPage="decoding/real"
        proof={{ step: 1, versus: decoder === 'bgf' ? undefined : 'bgf' }}
      >
        Clean bits outnumber errors by 180 to 1 or more, so many of them reach a high counter by
        chance. A threshold low enough to catch nearly every error would make far more errors than
        it fixed.
      </Question>
    </>
  );
}
