#include "lab/decoding/serial.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* A random step gives up after 4 tries for each of the 2r positions, and no fewer than this. */
enum { FEWEST_TRIES = 1024 };

/* From this share of unsatisfied checks on, a cover makes too many suspects to pay. It changes the
 * speed alone, and was tuned at r = 10037. */
enum { LIGHT_PERCENT = 41 };

void serial_flip(decoding *run, uint32_t position) {
  sparse_toggle_pair(run->core.r, run->core.error, position);
  sparse_toggle_pair(run->core.r, run->core.flipped, position);
  const byte_counters *bytes = decoding_bytes(run);
  /* Its unsatisfied checks become satisfied, and the others unsatisfied. */
  run->weight += bytes->d - 2 * byte_counters_one(bytes, position);
  byte_counters_flip(bytes, run->core.syndrome, position);
  run->counted = false;
}

static bool flip_if_due(decoding *run, uint32_t position) {
  const bool due = byte_counters_one(decoding_bytes(run), position) >= run->threshold;
  if (due) serial_flip(run, position);
  return due;
}

/* Visits j = 0, 1, ... in the blocks from `first` to `last`, counting in each before flipping in
 * any (Bischof, Oder and Güneysu: Efficient Microcontroller Implementation of BIKE, Algorithms 1.2
 * and 1.4). A flip outdates the counters that were read ahead. */
static void sweep(decoding *run, uint32_t first, uint32_t last) {
  const uint32_t r = run->core.r, threshold = run->threshold;
  uint8_t counters[2][BYTE_COUNTERS_SPAN];
  for (uint32_t j = 0; j < r;) {
    const uint32_t span = r - j < BYTE_COUNTERS_SPAN ? r - j : BYTE_COUNTERS_SPAN;
    uint32_t ahead = span;
    for (uint32_t b = first; b <= last; b++) {
      byte_counters_span(decoding_bytes(run), counters[b], b, j);
      ahead = byte_counters_find(counters[b], 0, ahead, threshold);
    }
    j += ahead;
    if (ahead == span) continue;
    for (uint32_t b = first; b <= last; b++) {
      if (counters[b][ahead] >= threshold) serial_flip(run, b * r + j);
    }
    j++;
  }
}

static void revisit_error(decoding *run) {
  const uint32_t count = sparse_list_pair(run->core.r, run->list, run->core.error);
  for (uint32_t i = 0; i < count; i++) flip_if_due(run, run->list[i]);
}

/* Lists the black and gray positions by falling mark, and then by rising position. */
static uint32_t list_marked(const decoding *run, uint32_t *sorted) {
  const uint32_t r = run->core.r;
  uint32_t *listed = run->list;
  vec *marked = poly_new(r);
  uint32_t count = 0;
  for (uint32_t b = 0; b < 2; b++) {
    poly_add(r, marked, run->core.black[b], run->core.gray[b]);
    count += sparse_list(r, listed + count, marked, b * r);
  }
  uint32_t next[UINT8_MAX + 1] = {0}; /* how many have each mark, and then where they go */
  for (uint32_t i = 0; i < count; i++) next[run->marks[listed[i]]]++;
  for (uint32_t mark = 0, end = count; mark <= UINT8_MAX; mark++) next[mark] = end -= next[mark];
  for (uint32_t i = 0; i < count; i++) sorted[next[run->marks[listed[i]]]++] = listed[i];
  return count;
}

/* The loop of the One-Round decoder. It also ends with a pass that gains nothing. */
static void revisit_marked(decoding *run, uint32_t until) {
  uint32_t *positions = scratch_take(2 * run->core.r * sizeof *positions);
  const uint32_t count = list_marked(run, positions);
  for (uint32_t before = UINT32_MAX; run->weight > until && run->weight < before;) {
    before = run->weight;
    for (uint32_t i = 0; i < count; i++) flip_if_due(run, positions[i]);
  }
}

const uint16_t *serial_list_byte_ones(void) {
  uint16_t *table = scratch_take_zeroed(256 * 8 * sizeof *table);
  for (uint32_t byte = 0; byte < 256; byte++) {
    for (uint32_t rest = byte, i = 0; rest; rest &= rest - 1) {
      table[8 * byte + i++] = (uint16_t)__builtin_ctz(rest);
    }
  }
  return table;
}

typedef uint16_t shorts8 __attribute__((vector_size(16)));

/* Lists the unsatisfied checks in rising order. They are so many that it goes by whole bytes. */
static NOINLINE const uint16_t *list_unsatisfied(const decoding *run) {
  const uint8_t *byte = (const uint8_t *)run->core.syndrome, *end = byte + poly_bytes(run->core.r);
  const uint16_t *table = run->byte_ones;
  uint16_t *list = scratch_take((run->weight + 8) * sizeof *list), *next = list;
  for (shorts8 start = {0}; byte < end;) {
    UNROLL for (uint32_t i = 0; i < 16; i++, start += 8) {
      const uint32_t ones = *byte++;
      const shorts8 checks = start + *(const shorts8 *)(table + 8 * ones);
      memcpy(next, &checks, sizeof checks);
      next += __builtin_popcount(ones);
    }
  }
  return list;
}

/* How many checks to count first. Nearly every position has so few unsatisfied among them that the
 * rest cannot bring it to the threshold. */
static uint32_t telling_checks(const decoding *run) {
  const uint32_t d = run->schedule->d, rarely_passed = run->weight * d / run->core.r + d / 24;
  return run->threshold > rarely_passed && run->threshold <= d
             ? d - (run->threshold - rarely_passed)
             : d;
}

static NOINLINE bool flip_at_random(decoding *run) {
  if (run->weight == 0) return false;
  const byte_counters *bytes = decoding_bytes(run);
  const uint32_t r = bytes->r, d = bytes->d, *h = bytes->h, weight = run->weight;
  const uint32_t tries = 8 * r > FEWEST_TRIES ? 8 * r : FEWEST_TRIES;
  const uint32_t threshold = run->threshold, checks = telling_checks(run);
  const uint16_t *unsatisfied = list_unsatisfied(run);
  vec *const *suspects =
      100 * weight < LIGHT_PERCENT * r
          ? cover_suspects(&run->for_random, bytes, run->core.syndrome, threshold)
          : NULL;
  random_stream stream = random_branch(run->random, run->index);
  for (uint32_t i = 0; i < tries; i++) {
    const uint32_t check = unsatisfied[random_below(&stream, weight)];
    const uint32_t member = random_below(&stream, 2 * d), block = member >= d;
    const uint32_t j = sparse_wrap(r, check + r - h[member]), position = block * r + j;
    const bool may_be_due =
        suspects ? sparse_get(suspects[block], j)
                 : byte_counters_part(bytes, position, checks) + (d - checks) >= threshold;
    if (may_be_due && flip_if_due(run, position)) return true;
  }
  return false;
}

bool serial_step(decoding *run, const schedule_step *step) {
  const size_t mark = scratch_mark();
  for (uint32_t b = 0; b < 2; b++) sparse_clear(run->core.r, run->core.flipped[b]);
  bool going = true;
  if (step->kind == LAB_STEP_SWEEP) {
    sweep(run, 0, 0);
    sweep(run, 1, 1);
  } else if (step->kind == LAB_STEP_PAIRED_SWEEP) {
    sweep(run, 0, 1);
  } else if (step->kind == LAB_STEP_REVISIT_MARKED) {
    revisit_marked(run, step->until);
  } else if (step->kind == LAB_STEP_REVISIT_ERROR) {
    revisit_error(run);
  } else {
    going = flip_at_random(run);
  }
  scratch_release(mark);
  return going;
}
