/** Reads NIST's known-answer text, as generators write it and as editors save it. Node only. */
import { DRBG_SEED_BYTES } from './drbg.ts';
import { KAT_FIELDS, type KatRecord } from './records.ts';

/** The text is not a known-answer file. The message names the line. */
export class KatSyntaxError extends Error {}

interface Field {
  name: string;
  value: string;
  line: number;
}

const FIELD = new RegExp(`^(count|${KAT_FIELDS.join('|')})\\s*[=:](.*)$`, 'i');
const HEX = /^[0-9a-f]+$/i;
/** No title has this many hex digits in a row, or starts with a field's name and a value. */
const DATA = new RegExp(`[0-9a-f]{32}|^\\W*(count|${KAT_FIELDS.join('|')})\\W+[0-9a-f]+\\b`, 'i');

function fail({ line }: { line: number }, problem: string): never {
  throw new KatSyntaxError(`line ${line}: ${problem}`);
}

/**
 * Skips titles, comments and blank lines, and joins hex that was wrapped onto following lines.
 * A line that looks like data is never skipped, or the file would pass without its being checked.
 */
function readFields(text: string): Field[] {
  const fields: Field[] = [];
  let open: Field | undefined;
  for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
    const content = line.replace(/#.*/, '').trim();
    const [, name, value = ''] = FIELD.exec(content) ?? [];
    if (name) {
      open = { name: name.toLowerCase(), value: value.trim(), line: i + 1 };
      fields.push(open);
    } else if (open && open.name !== 'count' && HEX.test(content)) open.value += content;
    else if (DATA.test(content)) {
      fail({ line: i + 1 }, 'expected a field such as "pk = 07D0", or a comment after #');
    } else if (content !== '') open = undefined;
  }
  return fields;
}

function readBytes(field: Field): Uint8Array {
  const { name, value } = field;
  if (value === '')
    fail(field, `${name} is empty, as in a request (.req) file: pass the .rsp file`);
  if (!HEX.test(value)) fail(field, `${name} is not hexadecimal`);
  if (value.length % 2 === 1) fail(field, `${name} has an odd number of digits`);
  const bytes = Buffer.from(value, 'hex');
  if (name === 'seed' && bytes.length !== DRBG_SEED_BYTES) {
    fail(field, `seed must be ${DRBG_SEED_BYTES} bytes, got ${bytes.length}`);
  }
  return bytes;
}

function readRecord(first: Field, rest: Field[]): KatRecord {
  if (!/^\d{1,9}$/.test(first.value)) fail(first, 'count is not a number');
  const count = Number(first.value);
  const values = KAT_FIELDS.map((name) => {
    const [field, again] = rest.filter((candidate) => candidate.name === name);
    if (again) fail(again, `count ${count} has a second ${name}`);
    return [name, readBytes(field ?? fail(first, `count ${count} has no ${name}`))];
  });
  return { count, ...Object.fromEntries(values) };
}

export function parseKatFile(text: string): KatRecord[] {
  const groups: [first: Field, rest: Field[]][] = [];
  for (const field of readFields(text)) {
    if (field.name === 'count') groups.push([field, []]);
    else (groups.at(-1) ?? fail(field, `${field.name} comes before any count`))[1].push(field);
  }
  if (groups.length === 0) throw new KatSyntaxError('it has no line such as "count = 0"');
  return groups.map((group) => readRecord(...group));
}
