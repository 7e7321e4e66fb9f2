import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Extent, Surface } from '../draw/surface.ts';
import { useSize } from './size.ts';
import { useStore } from './store.ts';
import { isDark, palette } from './theme.ts';

interface CanvasProps {
  /** What the picture shows, in words. */
  summary: string;
  class?: string;
  draw(surface: Surface): void;
  /** It is drawn again only when one of these changes. */
  inputs: unknown[];
  /** A click, in CSS pixels from the top left. */
  onPick?(x: number, y: number, size: Extent): void;
  /** Called as a drag may begin. Its result is told how far the pointer has moved since. */
  onDrag?(size: Extent): (right: number, down: number) => void;
}

/** A press that moves less than this is a click. */
const CLICK_SLACK = 5;

/** A picture whose size comes from CSS, at the screen's density and in the theme's colours. */
export function Canvas({ summary, class: extra = '', draw, inputs, onPick, onDrag }: CanvasProps) {
  const { ref, width, height, em, density } = useSize<HTMLCanvasElement>();
  const dark = useStore(isDark);

  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext('2d');
    if (!canvas || !context || !width || !height) return;
    const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== columns || canvas.height !== rows) {
      Object.assign(canvas, { width: columns, height: rows });
    }
    context.save();
    context.clearRect(0, 0, columns, rows);
    context.scale(columns / width, rows / height);
    draw({ context, width, height, density, em, colours: palette() });
    context.restore();
  }, [width, height, em, density, dark, ...inputs]);

  const press = useRef<{
    x: number;
    y: number;
    moved: boolean;
    drag?: ReturnType<NonNullable<typeof onDrag>>;
  }>(undefined);
  function follow({ clientX, clientY, buttons }: PointerEvent) {
    if (!press.current?.drag || !buttons) return;
    const [right, down] = [clientX - press.current.x, clientY - press.current.y];
    press.current.moved ||= Math.hypot(right, down) > CLICK_SLACK;
    if (press.current.moved) press.current.drag(right, down);
  }

  return (
    <div class={`canvas ${extra}`}>
      <canvas
        ref={ref}
        role="img"
        aria-label={summary}
        class={onPick && 'pickable'}
        onPointerDown={({ clientX: x, clientY: y, pointerId }) => {
          press.current = { x, y, moved: false, drag: onDrag?.({ width, height }) };
          if (onDrag) ref.current?.setPointerCapture(pointerId);
        }}
        onPointerMove={follow}
        onLostPointerCapture={() => delete press.current?.drag}
        onClick={({ offsetX, offsetY }) => {
          if (!press.current?.moved) onPick?.(offsetX, offsetY, { width, height });
        }}
      />
    </div>
  );
}
