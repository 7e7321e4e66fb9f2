import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { unpack } from '../../bits.ts';

import type { PageProps } from '../../shell/pages.ts';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { appearing, Hex, useExchange } from './parts.tsx';
import { describe, retrace } from './retrace.ts';
import { type Kems, SECRET_BYTES } from './run.ts';

export default function Inside({ link, kems, lab }: PageProps & { kems: Kems; lab: Lab }) {
  const { flip = -1, toggle, exchange, controls } = useExchange(link, kems);
  const { r } = exchange.code;
  const { bits, ...trace } = useMemo(() => {
    const trace = retrace(lab, exchange);
    const bits = {
      c0: unpack(r, exchange.c0),
      c1: unpack(8 * SECRET_BYTES, exchange.c1),
      syndrome: unpack(r, trace.syndrome),
      error: unpack(r, trace.e0, trace.e1),
    };
    return { ...trace, bits };
  }, [exchange]);
  const { found, isBobsMask, genuine } = trace;
  const matches = trace.secret.join() === exchange.aliceSecret.join();
  const { sentences, moral } = describe(exchange, trace);
  const steps = readSteps(link, sentences.length - 1);
  const from = appearing(steps);

  return (
    <>
      <Prose>
        <p>
          The ciphertext has two parts: $c_0$ hides the error, and the error hides $m$ in $c_1$.
          Here we redo Alice’s work by hand, and compute BIKE’s hashes $L$ and $K$ with js-sha3, a
          library that shares no code with the WebAssembly. Each is the first 32 bytes of SHA3-384.
        </p>
      </Prose>
      {controls}
      <Figure>
        <Stepper steps={steps}>{sentences[steps.step]}</Stepper>
        <div class="inside">
          <Panel class={from(1)} title="1 · Receive" aside="$c_0 = e_0 + e_1 h$">
            <BitPicture
              name="c0"
              bits={bits.c0}
              colour="slate"
              ringed={flip >= 0 && flip < r ? flip : undefined}
              onPick={toggle}
            />
            <Note>and $c_1 = m + L(e_0, e_1)$. Pick any bit to flip it.</Note>
            <BitPicture
              name="c1"
              class="short"
              bits={bits.c1}
              colour="slate"
              ringed={flip >= r ? flip - r : undefined}
              onPick={(bit) => toggle(r + bit)}
            />
          </Panel>
          <Panel class={from(2)} title="2 · Multiply" aside="$s = c_0 h_0$">
            <BitPicture name="The syndrome" bits={bits.syndrome} colour="purple" />
          </Panel>
          <Panel
            class={from(3)}
            title="3 · Decode"
            aside={`$(e_0, e_1)$, of weight ${count(found)}`}
          >
            <BitPicture name="The decoded error" bits={bits.error} colour="orange" />
          </Panel>
          <Panel class={from(4)} title="4 · Hash the error" aside="$L(e_0, e_1)$">
            <Hex name="L" bytes={trace.mask} />
            <Verdict good={isBobsMask}>
              {isBobsMask ? 'This is Bob’s mask' : 'This is not Bob’s mask'}
            </Verdict>
          </Panel>
          <Panel class={from(5)} title="5 · Unmask" aside="$c_1 + L(e_0, e_1)$">
            <Hex name="m" bytes={trace.unmasked} />
            <Verdict good={genuine}>
              {genuine ? 'This is Bob’s $m$' : 'This is not Bob’s $m$'}
            </Verdict>
          </Panel>
          <Panel
            class={from(6)}
            title="6 · Hash again"
            aside={genuine ? '$K(m, c_0, c_1)$' : '$K(σ, c_0, c_1)$'}
          >
            <Hex name="K" bytes={trace.secret} />
            <Verdict good={matches}>
              {matches ? 'js-sha3 and WebAssembly agree' : 'js-sha3 and WebAssembly disagree'}
            </Verdict>
          </Panel>
        </div>
      </Figure>
      <Prose>
        <p>
          {moral} The check that catches a forgery is the Fujisaki–Okamoto transform. It lets
          through only ciphertexts that were made by the rules, and Alice never says which those
          were.
        </p>
        <p>
          Step 3 is the only one that looks like magic. The next chapter shrinks it until you can do
          it yourself.
        </p>
      </Prose>
    </>
  );
}
