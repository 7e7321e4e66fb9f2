import type { PageProps } from '../../shell/pages.ts';
import { Question } from '../../ui/question.tsx';
import { Prose } from '../../ui/text.tsx';
import { Workbench } from './workbench.tsx';

export default function Toy({ link }: PageProps) {
  return (
    <>
      <Prose>
        <p>
          Flipping one bit at a time is slow. BIKE’s decoder picks a <em>threshold</em>, and flips
          every bit whose counter reaches it. Here it works on 202 bits, each in seven checks. We
          know where the errors are and mark them. The decoder sees only the counters, which are the
          numbers on the map.
        </p>
      </Prose>
      <Workbench link={link} start={{ size: 'toy' }} />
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
        ask="At real size, 134 errors hide among 24,646 bits. About how many does the first step dare to flip?"
        options={['Nearly all of them', 'Two thirds', 'One in five']}
        answer={3}
        proof="#/decoding/real?step=1"
      >
        Clean bits outnumber errors 180 to 1, so many of them reach a high counter by chance. A
        threshold low enough to catch nearly every error would make far more errors than it fixed.
      </Question>
    </>
  );
}
