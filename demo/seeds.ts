import { shake256 } from 'js-sha3';

/** Bytes that a link can name. They are for show, never for secrets. */
export const seededBytes = (label: string, length: number) =>
  new Uint8Array(shake256.arrayBuffer(label, 8 * length));
