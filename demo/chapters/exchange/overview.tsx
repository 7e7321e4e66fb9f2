import { gcmsiv } from '@noble/ciphers/aes.js';
import { CODES, type Code } from '../../parameters.ts';
import { PageLink } from '../../shell/page-link.tsx';
import type { PageProps } from '../../shell/pages.ts';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { count, duration, hex, plural } from '../../ui/format.ts';
import { useLatest } from '../../ui/latest.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { MessageField, readMessage } from './message.tsx';
import { appearing, Hex, someBit, useExchange } from './parts.tsx';
import { type Exchange, type Kems, timeExchange } from './run.ts';

/** Bob encrypts under his secret and Alice decrypts under hers. GCM-SIV survives a fixed nonce. */
function send(message: string, { bobSecret, aliceSecret }: Exchange) {
  const nonce = new Uint8Array(12);
  const sealed = gcmsiv(bobSecret, nonce).encrypt(new TextEncoder().encode(message));
  try {
    return { sealed, opened: new TextDecoder().decode(gcmsiv(aliceSecret, nonce).decrypt(sealed)) };
  } catch {
    return { sealed, opened: undefined };
  }
}

function narration({ r, d, t }: Code, flip: number | undefined, agreed: boolean): string[] {
  const flipped = `Bit ${flip} was flipped on the way.`;
  return [
    agreed
      ? 'This exchange has just run in your browser, and both sides hold the same secret. Step forward to take it one move at a time.'
      : `${flipped} Alice gets no error, only a different secret: this is implicit rejection.`,
    `Alice draws her secret key: two strings $h_0$ and $h_1$ of ${count(r)} bits, each with only ${d} ones.`,
    'She divides one by the other and publishes the result, $h$. Nobody knows a fast way back from this noise to the two sparse strings.',
    `Bob draws 256 random bits, $m$. Hashed, they pick ${t} positions out of ${count(2 * r)}: an error pattern.`,
    'He scrambles the error with $h$ and sends it, with a masked copy of $m$. His secret is a hash of $m$ and of what he sent.',
    agreed
      ? 'Her sparse key lets Alice find the error, unmask $m$ and compute the same hash. Now they can talk.'
      : `${flipped} The $m$ that Alice unmasks fails her check, so she hashes a private random value in place of $m$.`,
  ];
}

export default function Overview({ link, kems }: PageProps & { kems: Kems }) {
  const { level, flip, toggle, exchange, controls } = useExchange(link, kems);
  const message = readMessage(link);
  const { bits, agreed } = exchange;
  const { sizes } = kems[level];
  const sentences = narration(CODES[level], flip, agreed);
  const steps = readSteps(link, sentences.length - 1);
  const { sealed, opened } = send(message, exchange);
  const times = useLatest(() => timeExchange(kems[level]), [level]);
  const time = (call: keyof NonNullable<typeof times.value>) =>
    times.value && !times.stale ? duration(times.value[call] / 1000) : '…';
  const from = appearing(steps);

  return (
    <>
      <Prose>
        <p>
          BIKE gets Alice and Bob a shared key over an open line, in a way meant to withstand
          quantum computers. Bob makes errors on purpose, and only Alice can correct them.
        </p>
      </Prose>
      {controls}
      <Figure>
        <Stepper steps={steps}>{sentences[steps.step]}</Stepper>
        <div class="exchange">
          <Panel
            class={`party keygen ${from(1)}`}
            title="1 · Alice makes keys"
            aside={time('keygen')}
          >
            <BitPicture name="The secret key" bits={bits.key} colour="blue" />
            <Note>{`Secret key $(h_0, h_1)$, stored in ${count(sizes.secretKey)} bytes`}</Note>
          </Panel>
          <Panel
            class={`wire to-bob ${from(2)}`}
            title="Public key"
            aside={plural(sizes.publicKey, 'byte')}
          >
            <BitPicture name="The public key" bits={bits.publicKey} colour="slate" />
            <Note>$h = h_1 / h_0$, with one dot for each bit</Note>
          </Panel>
          <Panel
            class={`party encapsulate ${from(3)}`}
            title="2 · Bob encapsulates"
            aside={time('encapsulate')}
          >
            <BitPicture name="Bob’s random bits" bits={bits.m} colour="orange" />
            <Note>His random bits $m$, which choose the error</Note>
          </Panel>
          <Panel
            class={`party bob ${from(4) === 'later' ? 'later' : ''}`}
            title="Bob’s secret"
            aside={plural(sizes.sharedSecret, 'byte')}
          >
            <Hex name="Bob’s secret" bytes={exchange.bobSecret} />
            <MessageField link={link} message={message} />
            <p class="note sealed">
              Sent as <code>{hex(sealed)}</code>
            </p>
          </Panel>
          <Panel
            class={`wire to-alice ${from(4)}`}
            title="Ciphertext"
            aside={plural(sizes.ciphertext, 'byte')}
          >
            <BitPicture
              name="The ciphertext"
              bits={bits.wire}
              colour="slate"
              ringed={flip}
              onPick={toggle}
            />
            <Note>Pick any bit to flip it on its way</Note>
          </Panel>
          <Panel
            class={`party alice ${from(5)}`}
            title="3 · Alice decapsulates"
            aside={time('decapsulate')}
          >
            <Hex name="Alice’s secret" bytes={exchange.aliceSecret} />
            <div class="message">
              <span class="note">She decrypts the message</span>
              <output class={opened === undefined ? 'red' : undefined}>
                {opened ?? 'It does not decrypt.'}
              </output>
            </div>
            <Verdict good={agreed}>
              {agreed ? 'The secrets are equal' : 'The secrets differ'}
            </Verdict>
          </Panel>
        </div>
      </Figure>
      <Prose>
        <p>
          A scheme of this shape is a <em>key encapsulation mechanism</em>. It carries no message,
          only a fresh key for an ordinary cipher, here AES-256-GCM-SIV. Levels 1, 3 and 5 aim to be
          as hard to break as AES with keys of 128, 192 and 256 bits.
        </p>
        <p>
          Two hard jobs hide in this picture. Alice must{' '}
          <PageLink to="decoding">find the error</PageLink>, and before that she must{' '}
          <PageLink to="inversion">divide one string of bits by another</PageLink>. The chapters
          ahead open up both.
        </p>
      </Prose>
      <Question
        link={link}
        ask="An attacker flips one bit of the ciphertext. What does Alice get?"
        options={[
          'An error message',
          'Bob’s secret, since BIKE corrects errors',
          'An unrelated secret, and no warning',
        ]}
        answer={3}
        proof={{ flip: flip ?? someBit(level), step: undefined }}
      >
        Alice checks that the error she found is exactly the one that $m$ would choose. If it is
        not, she quietly derives a secret from a private value instead. An error message would tell
        the attacker which forgeries decode, and that leaks the key.
      </Question>
    </>
  );
}
