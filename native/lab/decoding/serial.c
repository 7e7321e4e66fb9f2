#include "lab/decoding/serial.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* A random step gives up after 4 tries for each of the 2r positions, and no fewer than this. */
enum { FEWEST_TRIES = 1024 };

void serial_flip(decoding *run, uint32_t position) {
  const uint32_t r = run->core.r, block = position >= r, j = sparse_wrap(r, position);
  sparse_toggle(run->core.error[block], j);
  sparse_toggle(run->core.flipped[block], j);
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
  const uint32_t r = run->core.r;
  for (uint32_t b = 0; b < 2; b++) {
    const vec *error = run->core.error[b];
    for (uint32_t j = sparse_next(r, error, 0); j < r; j = sparse_next(r, error, j + 1)) {
      flip_if_due(run, b * r + j);
    }
  }
}

/* Lists the black and gray positions by falling mark, and then by rising position. */
static uint32_t list_marked(const decoding *run, uint32_t *sorted) {
  const uint32_t r = run->core.r;
  uint32_t *listed = scratch_take(2 * r * sizeof *listed);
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

/* The position of a polynomial's k-th one, from 0. below[i] counts its ones before word i. It
 * halves the range again and again, without a branch that could be mispredicted. */
static uint32_t kth_one(const vec *a, const uint32_t *below, uint32_t words, uint32_t k) {
  uint32_t index = 0;
  for (uint32_t half; words > 1; words -= half) {
    half = words / 2;
    index += half & (0u - (below[index + half] <= k));
  }
  const uint64_t word = bits_word(a, index);
  uint32_t bit = 0;
  k -= below[index];
  UNROLL for (uint32_t half = 32; half > 0; half /= 2) {
    const uint32_t ones = (uint32_t)__builtin_popcountll(word << (64 - bit - half));
    bit += half & (0u - (ones <= k));
  }
  return 64 * index + bit;
}

static bool flip_at_random(decoding *run) {
  enum { AHEAD = 8 }; /* tries drawn together, so that the processor overlaps their searches */
  const uint32_t r = run->core.r, d = run->schedule->d, words = (r + 63) / 64;
  const vec *syndrome = run->core.syndrome;
  uint32_t *below = scratch_take(words * sizeof *below);
  for (uint32_t i = 0, ones = 0; i < words; i++) {
    below[i] = ones;
    ones += (uint32_t)__builtin_popcountll(bits_word(syndrome, i));
  }
  random_stream stream = random_branch(run->random, run->index);
  const uint32_t tries = 8 * r > FEWEST_TRIES ? 8 * r : FEWEST_TRIES;
  for (uint32_t i = 0; run->weight > 0 && i < tries; i += AHEAD) {
    uint32_t positions[AHEAD];
    for (uint32_t k = 0; k < AHEAD; k++) {
      const uint32_t check = kth_one(syndrome, below, words, random_below(&stream, run->weight));
      const uint32_t member = random_below(&stream, 2 * d);
      positions[k] = (member >= d) * r + sparse_wrap(r, check + r - run->h[member]);
    }
    for (uint32_t k = 0; k < AHEAD; k++) {
      if (flip_if_due(run, positions[k])) return true;
    }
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
