/** The message that the reader has Bob send. Its length is in characters as people count them. */
import type { Link } from '../../shell/link.ts';

const MOST = 80;

const charactersOf = (text: string) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

export const readMessage = (link: Link) =>
  link.read('message', 'Meet me at the bike shed.', `at most ${MOST} characters`, (text) =>
    charactersOf(text).length <= MOST ? text : undefined,
  );

/** Drops what does not fit of the text just typed or pasted, which ends at the caret. */
function fit(field: HTMLInputElement): string {
  const excess = charactersOf(field.value).length - MOST;
  if (excess <= 0) return field.value;
  const caret = field.selectionEnd ?? field.value.length;
  const kept = charactersOf(field.value.slice(0, caret)).slice(0, -excess).join('');
  field.setRangeText('', kept.length, caret, 'end');
  return field.value;
}

export function MessageField({ link, message }: { link: Link; message: string }) {
  const { length } = charactersOf(message);
  return (
    <label class="message">
      <span class="note">
        A message to encrypt under it
        <span class={length === MOST ? 'room red' : 'room'}>{` ${length} / ${MOST}`}</span>
      </span>
      <input
        type="text"
        value={message}
        onInput={(event) => link.set({ message: fit(event.currentTarget) }, 'message')}
      />
    </label>
  );
}
