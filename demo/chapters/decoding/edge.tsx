import type { Lab } from 'bike-wasm/lab';
import { PageLink } from '../../shell/page-link.tsx';
import type { PageProps } from '../../shell/pages.ts';
import { listOf, plural } from '../../ui/format.ts';
import { Prose } from '../../ui/text.tsx';
import { DECODER_NAMES } from './decoders.ts';
import { useSettings } from './settings.ts';
import { Workbench } from './workbench.tsx';

/** About the most errors that BGF copes with. */
const EDGES = { toy: 8, 1: 160, 3: 220, 5: 296 };

export default function Edge({ link, lab }: PageProps & { lab: Lab }) {
  const settings = useSettings(link, { size: 1, t: EDGES, versus: 'bike-flip' });
  const { code, puzzle, decoders } = settings;
  const names = decoders.map((decoder) => DECODER_NAMES[decoder][0]);
  return (
    <>
      <Prose>
        <p>
          An avalanche has to start. The more errors there are, the closer the hills stand, and the
          less the first steps gain. Here {listOf(names)} {names.length > 1 ? 'face' : 'faces'}{' '}
          {plural(puzzle.t, 'error')}, where {code.t} are usual. Go to the last step, then drag $t$
          to find where decoding breaks.
        </p>
      </Prose>
      <Workbench lab={lab} link={link} settings={settings} />
      <Prose>
        <p>
          The edge is sharp: a handful of errors separates almost certain success from almost
          certain failure. Fewer checks, a smaller $r$, have the same effect as more errors.
        </p>
        <p>
          A <em>weak key</em> fails in another way. When many of its ones stand in a row,
          neighbouring bits share most of their checks, so each error makes its neighbours look
          guilty too. Zoom in on that preset and you will see wrong flips in streaks. Keys this bad
          are far too rare to meet by chance, but{' '}
          <PageLink to="failures">how rare failures are</PageLink> matters a great deal.
        </p>
      </Prose>
    </>
  );
}
