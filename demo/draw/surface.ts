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

export interface Shading {
  columns: number;
  colour: string;
  /** How opaque a cell with this value is, from 0 to 1. */
  opacity(value: number): number;
}

const sheet = document.createElement('canvas');

/** Fills a box with a grid of cells in one colour, one cell for each value. */
export function drawShades(
  { context, density }: Surface,
  box: Box,
  values: Uint8Array,
  { columns, colour, opacity }: Shading,
): void {
  const [red = 0, green = 0, blue = 0] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const inks = new Uint32Array(256);
  const channels = new Uint8ClampedArray(inks.buffer);
  inks.forEach((_, value) => {
    channels.set([red, green, blue, 255 * opacity(value)], 4 * value);
  });

  const rows = Math.ceil(values.length / columns);
  const image = new ImageData(columns, rows);
  lookUp(new Uint32Array(image.data.buffer), inks, values);
  if (sheet.width !== columns || sheet.height !== rows)
    Object.assign(sheet, { width: columns, height: rows });
  sheet.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = box.width * density < columns;
  context.drawImage(sheet, box.x, box.y, box.width, box.height);
}

/** The one hot loop of a frame. On its own, it is compiled early and stays compiled. */
function lookUp(pixels: Uint32Array, inks: Uint32Array, values: Uint8Array): void {
  for (let i = 0; i < values.length; i++) pixels[i] = inks[values[i] as number] as number;
}

/** The opacity of a value that is itself a shade, from 0 to 255. */
export const asShade = (value: number) => value / 255;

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
