import type { PageProps } from '../../shell/pages.ts';
import { Prose } from '../../ui/text.tsx';
import { Workbench } from './workbench.tsx';

export default function Edge({ link }: PageProps) {
  return (
    <>
      <Prose>
        <p>
          An avalanche has to start. With 160 errors in place of 134, the hills are so close that
          the first steps barely gain ground. Here the decoders of BIKE 5.1 and 5.2 attack the same
          error. Go to the last step, then drag $t$ to find where each one breaks.
        </p>
      </Prose>
      <Workbench link={link} start={{ size: 1, t: 160, versus: 'bike-flip' }} />
      <Prose>
        <p>
          The edge is sharp: a handful of errors separates almost certain success from almost
          certain failure. Fewer checks, a smaller $r$, have the same effect as more errors.
        </p>
        <p>
          A <em>weak key</em> fails in another way. When many of its ones stand in a row,
          neighbouring bits share most of their checks, so each error makes its neighbours look
          guilty too. Zoom in on that preset and you will see wrong flips in streaks. Keys this bad
          are far too rare to meet by chance, but <a href="#/failures">how rare failures are</a>{' '}
          matters a great deal.
        </p>
      </Prose>
    </>
  );
}
