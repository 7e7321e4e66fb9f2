/** Finds which subject a file's records are of, by running them: sizes alone do not tell. */
import { KAT_FIELDS, type KatRecord } from './records.ts';
import type { KatSubject } from './subjects.ts';

export interface KatDifference {
  count: number;
  field: (typeof KAT_FIELDS)[number];
  /** The first byte that differs, from 0. */
  offset: number;
  expectedBytes: number;
  foundBytes: number;
}

export interface KatVerdict {
  /** The subject that the records match, or else the one that comes closest. */
  subject: KatSubject;
  /** Whether any of the subject's fields matched. If not, it was chosen by sizes alone. */
  recognized: boolean;
  difference: KatDifference | undefined;
}

/** More than one, so that a damaged first record does not hide what the file is. */
const RECORDS_SAMPLED = 3;
const ANSWERS = KAT_FIELDS.filter((field) => field !== 'seed');
/** One field that is equal outweighs all that merely have the right length. */
const EQUAL = ANSWERS.length * RECORDS_SAMPLED + 1;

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

function identify(subjects: KatSubject[], records: KatRecord[]) {
  const ranking = subjects.map((subject) => ({ subject, score: 0 }));
  for (const record of records.slice(0, RECORDS_SAMPLED)) {
    for (const entry of ranking) {
      const wrong = differences(entry.subject, record);
      if (wrong.length === 0) return { subject: entry.subject, recognized: true };
      const sized = wrong.filter(({ expectedBytes, foundBytes }) => expectedBytes === foundBytes);
      entry.score += EQUAL * (ANSWERS.length - wrong.length) + sized.length;
    }
  }
  const { subject, score } = ranking.reduce((best, next) =>
    next.score > best.score ? next : best,
  );
  return { subject, recognized: score >= EQUAL };
}

export function checkRecords(subjects: KatSubject[], records: KatRecord[]): KatVerdict {
  const found = identify(subjects, records);
  for (const record of records) {
    const [difference] = differences(found.subject, record);
    if (difference) return { ...found, difference };
  }
  return { ...found, difference: undefined };
}
