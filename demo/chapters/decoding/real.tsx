import type { PageProps } from '../../shell/pages.ts';

import { Prose } from '../../ui/text.tsx';
import { Workbench } from './workbench.tsx';

export default function Real({ link }: PageProps) {
  return (
    <>
      <Prose>
        <p>
          This is the decoding that Alice really does. Each bit sits in 71 checks, so the counters
          form two hills, one of errors and one of clean bits. The hills overlap, and no threshold
          can part them. Watch them drift apart as the errors go.
        </p>
      </Prose>
      <Workbench link={link} start={{ size: 1 }} />
      <Prose>
        <p>
          Decoding is an avalanche. Each error that is fixed stops hiding others and stops casting
          suspicion on clean bits. The errors’ counters climb, the clean bits’ counters sink, and
          the next step is easier than the last.
        </p>
        <p>
          The threshold follows the syndrome’s weight down. At level 1 it is $0.0069722 |s| +
          13.53$, rounded down and never below 36. Click the map to zoom in until you can read
          single counters, and drag it to look around.
        </p>
      </Prose>
    </>
  );
}
