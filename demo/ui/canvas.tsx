import { useLayoutEffect } from 'preact/hooks';
import type { Surface } from '../draw/surface.ts';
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
  onPick?(x: number, y: number, size: { width: number; height: number }): void;
}

/** A picture whose size comes from CSS, at the screen's density and in the theme's colours. */
export function Canvas({ summary, class: extra = '', draw, inputs, onPick }: CanvasProps) {
  const { ref, width, height, density } = useSize<HTMLCanvasElement>();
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
    draw({ context, width, height, density, colours: palette() });
    context.restore();
  }, [width, height, density, dark, ...inputs]);

  return (
    <div class={`canvas ${extra}`}>
      <canvas
        ref={ref}
        role="img"
        aria-label={summary}
        class={onPick && 'pickable'}
        onClick={onPick && ((event) => onPick(event.offsetX, event.offsetY, { width, height }))}
      />
    </div>
  );
}
