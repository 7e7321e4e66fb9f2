/** Alice's side again, piece by piece: the lab decodes, and js-sha3 recomputes L and K. */
import type { Lab } from 'bike-wasm/lab';
import { sha3_384 } from 'js-sha3';
import { useMemo } from 'preact/hooks';
import { unpack } from '../../draw/bits.ts';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { appearing, Hex, useExchange } from './parts.tsx';
import { type Exchange, type Kems, SECRET_BYTES } from './run.ts';

/** L and K are both the start of SHA3-384 of two strings. */
const hash = (first: Uint8Array, second: Uint8Array) =>
  new Uint8Array(sha3_384.create().update(first).update(second).arrayBuffer(), 0, SECRET_BYTES);

function retrace(lab: Lab, r: number, { h0, h1, c0, c1, m, sigma, received }: Exchange) {
  const syndrome = lab.multiply({ r, a: c0, b: h0 });
  const { error } = lab.decode({ r, h0, h1, syndrome });
  const e0 = lab.encode({ r, polynomial: error.filter((p) => p < r) });
  const e1 = lab.encode({ r, polynomial: error.filter((p) => p >= r).map((p) => p - r) });
  const mask = hash(e0, e1);
  const unmasked = c1.map((byte, i) => byte ^ (mask[i] ?? 0));
  const genuine = unmasked.join() === m.join();
  return {
    ...{ mask, unmasked, genuine, found: error.length },
    secret: hash(genuine ? unmasked : sigma, received),
    bits: { c0: unpack(r, c0), syndrome: unpack(r, syndrome), error: unpack(r, e0, e1) },
  };
}

export default function Inside({ link, kems, lab }: PageProps & { kems: Kems; lab: Lab }) {
  const { level, flip, exchange, controls } = useExchange(link, kems);
  const { r, t } = CODES[level];
  const trace = useMemo(() => retrace(lab, r, exchange), [exchange]);
  const { bits, found, genuine } = trace;
  const matches = trace.secret.join() === exchange.aliceSecret.join();
  const sentences = [
    'Alice’s whole computation, from the ciphertext to her secret. Press → to follow it.',
    'The first part of the ciphertext is $c_0 = e_0 + e_1 h$, where $e_0$ and $e_1$ are the halves of Bob’s error.',
    'Multiplying by $h_0$ cancels the division in $h$. What is left, $s = e_0 h_0 + e_1 h_1$, is made of sparse parts alone.',
    `From $s$ and her key, the decoder finds ${count(found)} errors. Bob made ${t}.`,
    'The hash $L$ of the error is the mask that Bob put on $m$.',
    genuine
      ? 'Taking the mask off $c_1$ gives $m$ back. Alice checks that this $m$ would choose the very error she found. It does.'
      : 'Taking the mask off $c_1$ does not give Bob’s $m$, and this value would choose a quite different error. Alice rejects it.',
    genuine
      ? 'The hash $K$ of $m$ and the ciphertext is the shared secret.'
      : 'So she feeds $K$ her private value $σ$ instead. The result looks like any other secret, but only she can compute it.',
  ];
  const steps = readSteps(link, sentences.length - 1);
  const from = appearing(steps);

  return (
    <>
      <Prose>
        <p>
          The ciphertext has two parts: $c_0$ hides the error, and the error hides $m$ in $c_1$.
          Here we redo Alice’s work by hand, and compute BIKE’s hashes $L$ and $K$ with js-sha3, a
          library that shares no code with the WebAssembly.
        </p>
      </Prose>
      {controls}
      <Figure>
        <Stepper steps={steps}>{sentences[steps.step]}</Stepper>
        <div class="inside">
          <Panel title="1 · Receive" aside="$c_0 = e_0 + e_1 h$">
            <BitPicture
              name="c0"
              bits={bits.c0}
              colour="slate"
              ringed={flip !== undefined && flip < r ? flip : undefined}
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
            <Note>The first 32 bytes of SHA3-384</Note>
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
          Flip a bit, and the decoder shrugs: it simply finds one error more, or one fewer. But the
          hash of that error is a different mask, so $m$ comes out as garbage. The check that
          catches this is the Fujisaki–Okamoto transform, and it is why an attacker cannot learn
          from tampering.
        </p>
        <p>
          Step 3 is the only one that looks like magic. The next chapter shrinks it until you can do
          it yourself.
        </p>
      </Prose>
    </>
  );
}
