/** Finds which subject a file's records are of, by running them: sizes alone do not tell. */
import { KAT_FIELDS, type KatRecord } from './records.ts';
import type { KatSubject } from './subjects.ts';

type Field = (typeof KAT_FIELDS)[number];

export interface KatDifference {
  count: number;
  field: Field;
  /** The first byte that differs, from 0. */
  offset: number;
  expectedBytes: number;
  foundBytes: number;
}

/** A subject that gives only some fields of a record. */
export interface KatResemblance {
  subject: KatSubject;
  agreeing: Field[];
  difference: KatDifference;
}

export type KatVerdict =
  /** At least one whole record is the subject's. Without a difference, all are. */
  | { recognized: true; subject: KatSubject; difference: KatDifference | undefined }
  | { recognized: false; nearest: KatResemblance | undefined };

/** More than one, so that a damaged first record does not hide what the file is. */
export const RECORDS_SAMPLED = 3;
const ANSWERS = KAT_FIELDS.filter((field) => field !== 'seed');
/** From one seed, BIKE-1 and BIKE-2 draw the same sk and ss, so those two are no evidence. */
const TELLING: Field[] = ['pk', 'ct'];

function differences(subject: KatSubject, found: KatRecord): KatDifference[] {
  const expected = subject.record(found.seed, found.count);
  return ANSWERS.filter((field) => Buffer.compare(expected[field], found[field]) !== 0).map(
    (field) => {
      const [expectedBytes, foundBytes] = [expected[field].length, found[field].length];
      const first = expected[field].findIndex((byte, i) => byte !== found[field][i]);
      const offset = first < 0 ? expectedBytes : first;
      return { count: found.count, field, offset, expectedBytes, foundBytes };
    },
  );
}

function firstDifference(subject: KatSubject, records: KatRecord[]): KatDifference | undefined {
  for (const record of records) {
    const [difference] = differences(subject, record);
    if (difference) return difference;
  }
  return undefined;
}

/** More fields that agree come first. Between two layouts, the one of the right size does. */
function closeness({ agreeing, difference }: KatResemblance): number {
  return 2 * agreeing.length + Number(difference.expectedBytes === difference.foundBytes);
}

export function checkRecords(subjects: KatSubject[], records: KatRecord[]): KatVerdict {
  const resemblances: KatResemblance[] = [];
  for (const record of records.slice(0, RECORDS_SAMPLED)) {
    for (const subject of subjects) {
      const wrong = differences(subject, record);
      const [difference] = wrong;
      if (!difference) {
        return { recognized: true, subject, difference: firstDifference(subject, records) };
      }
      const agreeing = ANSWERS.filter((name) => !wrong.some(({ field }) => field === name));
      if (agreeing.some((field) => TELLING.includes(field))) {
        resemblances.push({ subject, agreeing, difference });
      }
    }
  }
  const [nearest] = resemblances.sort((a, b) => closeness(b) - closeness(a));
  return { recognized: false, nearest };
}
