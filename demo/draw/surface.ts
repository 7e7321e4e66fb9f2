/** What every drawing function is given, and the strokes that they share. */
import type { Palette } from '../ui/theme.ts';

export interface Extent {
  width: number;
  height: number;
}

export interface Box extends Extent {
  x: number;
  y: number;
}

/** Lengths are in CSS pixels. */
export interface Surface extends Extent {
  context: CanvasRenderingContext2D;
  density: number;
  /** The size of labels. */
  em: number;
  colours: Palette;
}

const scratch = document.createElement('canvas');

/** Fills a box with a grid of cells in one colour, each as opaque as its shade, from 0 to 255. */
export function drawShades(
  { context, density }: Surface,
  box: Box,
  shades: Uint8Array,
  columns: number,
  colour: string,
): void {
  const image = new ImageData(columns, Math.ceil(shades.length / columns));
  const [red = 0, green = 0, blue = 0] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const { data } = image;
  new Uint32Array(data.buffer).fill(
    new Uint32Array(Uint8Array.of(red, green, blue, 0).buffer)[0] ?? 0,
  );
  for (let i = 0; i < shades.length; i++) data[4 * i + 3] = shades[i] ?? 0;

  Object.assign(scratch, { width: image.width, height: image.height });
  scratch.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = box.width * density < columns;
  context.drawImage(scratch, box.x, box.y, box.width, box.height);
}

/** Adds a circle to the current path. */
export function circle(context: CanvasRenderingContext2D, x: number, y: number, radius: number) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function stroke(context: CanvasRenderingContext2D, colour: string, width: number) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

export function fill(context: CanvasRenderingContext2D, colour: string) {
  context.fillStyle = colour;
  context.fill();
}

/** Sets up text that is centred on its point. */
export function setFont(context: CanvasRenderingContext2D, size: number, colour: string) {
  context.font = `600 ${size}px 'Source Sans 3', system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = colour;
}
