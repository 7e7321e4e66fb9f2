import { weightOf } from '../bits.ts';
import { type BitStyle, bitAt, drawBits } from '../draw/bits.ts';
import { Canvas } from './canvas.tsx';
import { count, plural } from './format.ts';

interface BitPictureProps extends BitStyle {
  /** What the bits are, for the summary. */
  name: string;
  /** One byte for each bit. */
  bits: Uint8Array;
  class?: string;
  onPick?(index: number): void;
}

export function BitPicture({ name, bits, class: extra = '', onPick, ...style }: BitPictureProps) {
  const ringed = style.ringed === undefined ? '' : ` Bit ${style.ringed} is marked.`;
  return (
    <Canvas
      class={`bits ${extra}`}
      summary={`${name}: ${count(bits.length)} bits with ${plural(weightOf(bits), 'one')}.${ringed}`}
      draw={(surface) => drawBits(surface, bits, style)}
      inputs={[bits, style.colour, style.ringed]}
      onPick={onPick && ((x, y, size) => onPick(bitAt(size, bits.length, x, y)))}
    />
  );
}
