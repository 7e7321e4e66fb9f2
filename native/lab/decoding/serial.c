#include "lab/decoding/serial.h"

#include <string.h>

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* A random step gives up after 4 tries for each of the 2r positions, and no fewer than this. */
enum { FEWEST_TRIES = 1024 };

typedef struct {
  decoding *state;
  uint32_t r, d, threshold;
  uint8_t *checks; /* the syndrome twice over, a bit to a byte, so that no index wraps */
} visit;

static visit visit_begin(decoding *state, const vec *syndrome, uint32_t threshold) {
  const uint32_t r = state->plan->r;
  uint8_t *checks = scratch_take(2 * r + 8);
  sparse_unpack(r, checks, syndrome);
  memcpy(checks + r, checks, r);
  memset(checks + 2 * r, 0, 8);
  return (visit){state, r, state->plan->d, threshold, checks};
}

void serial_flip(decoding *state, uint32_t block, uint32_t j) {
  sparse_toggle(state->core.error[block], j);
  sparse_toggle(state->core.flipped[block], j);
  for (uint32_t i = 0; i < state->plan->d; i++) {
    sparse_toggle(state->core.syndrome, sparse_wrap(state->plan->r, j + state->h[block][i]));
  }
}

static void flip(const visit *v, uint32_t block, uint32_t j) {
  serial_flip(v->state, block, j);
  for (uint32_t i = 0; i < v->d; i++) {
    const uint32_t check = sparse_wrap(v->r, j + v->state->h[block][i]);
    v->checks[v->r + check] = v->checks[check] ^= 1;
  }
}

/* The counters of positions j to j + 7, one in each byte. None exceeds 255, so none carries. */
static uint64_t count_eight(const visit *v, uint32_t block, uint32_t j) {
  const uint32_t *h = v->state->h[block];
  const uint8_t *checks = v->checks + j;
  uint64_t counters = 0;
  for (uint32_t i = 0; i < v->d; i++) {
    uint64_t eight;
    memcpy(&eight, checks + h[i], sizeof eight);
    counters += eight;
  }
  return counters;
}

static bool flip_if_due(const visit *v, uint32_t block, uint32_t j) {
  const bool due = (uint8_t)count_eight(v, block, j) >= v->threshold;
  if (due) flip(v, block, j);
  return due;
}

/* Visits j = 0, 1, ... in the blocks from `first` to `last`, counting in each before flipping in
 * any (Bischof, Oder and Güneysu: Efficient Microcontroller Implementation of BIKE, Algorithms 1.2
 * and 1.4). A flip outdates the counters that were read ahead. */
static void sweep(const visit *v, uint32_t first, uint32_t last) {
  for (uint32_t j = 0; j < v->r;) {
    uint64_t counters[2];
    for (uint32_t b = first; b <= last; b++) counters[b] = count_eight(v, b, j);
    bool current = true;
    for (uint32_t ahead = 0; current && ahead < 8 && j < v->r; ahead++, j++) {
      for (uint32_t b = first; b <= last; b++) {
        if ((uint8_t)(counters[b] >> 8 * ahead) < v->threshold) continue;
        flip(v, b, j);
        current = false;
      }
    }
  }
}

static void revisit_error(const visit *v) {
  for (uint32_t b = 0; b < 2; b++) {
    const vec *error = v->state->core.error[b];
    for (uint32_t j = sparse_next(v->r, error, 0); j < v->r; j = sparse_next(v->r, error, j + 1)) {
      flip_if_due(v, b, j);
    }
  }
}

/* Lists the black and gray positions by falling mark, and then by rising position. */
static uint32_t list_marked(const decoding *state, uint32_t *sorted) {
  const uint32_t r = state->plan->r;
  uint32_t *listed = scratch_take(2 * r * sizeof *listed);
  vec *marked = poly_new(r);
  uint32_t count = 0;
  for (uint32_t b = 0; b < 2; b++) {
    poly_add(r, marked, state->core.black[b], state->core.gray[b]);
    count += sparse_list(r, listed + count, marked, b * r);
  }
  for (uint32_t mark = state->plan->d + 1; mark-- > 0;) {
    for (uint32_t i = 0; i < count; i++) {
      if (state->marks[listed[i]] == mark) *sorted++ = listed[i];
    }
  }
  return count;
}

/* The loop of the One-Round decoder. It also ends with a pass that gains nothing. */
static void revisit_marked(const visit *v, uint32_t until) {
  uint32_t *positions = scratch_take(2 * v->r * sizeof *positions);
  const uint32_t count = list_marked(v->state, positions);
  uint32_t weight = poly_weight(v->r, v->state->core.syndrome), before = v->r + 1;
  while (weight > until && weight < before) {
    for (uint32_t i = 0; i < count; i++) {
      flip_if_due(v, positions[i] >= v->r, sparse_wrap(v->r, positions[i]));
    }
    before = weight;
    weight = poly_weight(v->r, v->state->core.syndrome);
  }
}

static bool flip_at_random(const visit *v) {
  random_stream stream = random_branch(v->state->random, v->state->index);
  uint32_t *unsatisfied = scratch_take(v->r * sizeof *unsatisfied);
  const uint32_t weight = sparse_list(v->r, unsatisfied, v->state->core.syndrome, 0);
  const uint32_t tries = 8 * v->r > FEWEST_TRIES ? 8 * v->r : FEWEST_TRIES;
  for (uint32_t i = 0; weight > 0 && i < tries; i++) {
    const uint32_t check = unsatisfied[random_below(&stream, weight)];
    const uint32_t member = random_below(&stream, 2 * v->d), block = member >= v->d;
    const uint32_t offset = v->state->h[block][member - block * v->d];
    if (flip_if_due(v, block, sparse_wrap(v->r, check + v->r - offset))) return true;
  }
  return false;
}

void serial_count(decoding *state, uint8_t *counters, const vec *syndrome) {
  const size_t mark = scratch_mark();
  const visit v = visit_begin(state, syndrome, 0);
  uint64_t *eights = scratch_take(v.r + 8);
  for (uint32_t b = 0; b < 2; b++) {
    for (uint32_t j = 0; j < v.r; j += 8) eights[j / 8] = count_eight(&v, b, j);
    memcpy(counters + b * v.r, eights, v.r);
  }
  scratch_release(mark);
}

bool serial_step(decoding *state, const schedule_step *step, uint32_t threshold) {
  const size_t mark = scratch_mark();
  const visit v = visit_begin(state, state->core.syndrome, threshold);
  bool going = true;
  if (step->kind == LAB_STEP_SWEEP) {
    sweep(&v, 0, 0);
    sweep(&v, 1, 1);
  } else if (step->kind == LAB_STEP_PAIRED_SWEEP) {
    sweep(&v, 0, 1);
  } else if (step->kind == LAB_STEP_REVISIT_MARKED) {
    revisit_marked(&v, step->until);
  } else if (step->kind == LAB_STEP_REVISIT_ERROR) {
    revisit_error(&v);
  } else {
    going = flip_at_random(&v);
  }
  scratch_release(mark);
  return going;
}
