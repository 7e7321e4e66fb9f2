#include "lab/decoding/cover.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* For the highest counter, the floor lies about d / SHARE below it, and a cover adds about
 * r / SHARE checks to the syndrome. This changes the speed alone, and was tuned at r = 10037. */
enum { SHARE = 24 };

cover cover_new(uint32_t r, uint32_t d) {
  return (cover){
      .checks = poly_new(r),
      .counts = sliced_counters_new(r, d),
      .set = {poly_new(r), poly_new(r)},
      .positions = scratch_take((2 * r + SPARSE_SLACK) * sizeof(uint32_t)),
      .counters = scratch_take(2 * r * sizeof(uint32_t)),
  };
}

void cover_start(cover *c, const uint32_t *h) {
  sliced_counters_set_key(&c->counts, h);
  sparse_clear(c->counts.r, c->checks);
  c->suspects = 0;
  c->highest = c->counts.d;
}

static bool holds(const cover *c, const vec *syndrome) {
  vec outside = vec_zero();
  for (uint32_t v = 0; v < bits_vectors(c->counts.r); v++) {
    outside = vec_or(outside, vec_and_not(syndrome[v], c->checks[v]));
  }
  return vec_is_zero(outside);
}

/* Returns the highest of their counters. */
static uint32_t count_suspects(const cover *c, const byte_counters *bytes) {
  uint32_t best = 0;
  for (uint32_t i = 0; i < c->suspects; i++) {
    c->counters[i] = byte_counters_one(bytes, c->positions[i]);
    if (c->counters[i] > best) best = c->counters[i];
  }
  return best;
}

/* Finds the suspects of a floor, counts them, and returns their highest counter. */
static uint32_t set_floor(cover *c, const byte_counters *bytes, uint32_t floor) {
  c->floor = floor;
  sliced_counters_reach(&c->counts, c->set, floor);
  c->suspects = sparse_list_pair(bytes->r, c->positions, c->set);
  return count_suspects(c, bytes);
}

static uint32_t a_little_below(const cover *c, uint32_t counter) {
  const uint32_t depth = 1 + c->counts.d / SHARE;
  return counter > depth ? counter - depth : 1;
}

/* Covers the suspects, from the highest counter down, until that has added about `most` checks. */
static void cover_anew(const cover *c, const byte_counters *bytes, const vec *syndrome,
                       uint32_t best, uint32_t most) {
  const uint32_t r = bytes->r, d = bytes->d;
  uint8_t *checks = (uint8_t *)c->checks;
  sparse_copy(r, c->checks, syndrome);
  for (uint32_t counter = best, added = 0; 2 * counter > d && added < most; counter--) {
    for (uint32_t i = 0; i < c->suspects; i++) {
      if (c->counters[i] != counter) continue;
      const uint32_t position = c->positions[i], *h = bytes->h + (position >= r) * d;
      for (uint32_t k = 0, j = sparse_wrap(r, position); k < d; k++) {
        const uint32_t check = sparse_wrap(r, j + h[k]);
        checks[check / 8] |= (uint8_t)(1 << check % 8);
      }
      added += d - counter;
    }
  }
  sliced_counters_count(&c->counts, c->checks);
}

uint32_t cover_highest(cover *c, const byte_counters *bytes, const vec *syndrome) {
  uint32_t best = count_suspects(c, bytes);
  if (!holds(c, syndrome)) {
    cover_anew(c, bytes, syndrome, best, bytes->r / SHARE);
    best = set_floor(c, bytes, a_little_below(c, best > c->highest ? best : c->highest));
  }
  while (best < c->floor) best = set_floor(c, bytes, a_little_below(c, c->floor));
  return c->highest = best;
}

bool cover_reach(const cover *c, vec *const out[2], uint32_t threshold) {
  if (threshold < c->floor) return false;
  const uint32_t r = c->counts.r;
  for (uint32_t b = 0; b < 2; b++) sparse_clear(r, out[b]);
  for (uint32_t i = 0; i < c->suspects; i++) {
    if (c->counters[i] >= threshold) sparse_toggle_pair(r, out, c->positions[i]);
  }
  return true;
}

vec *const *cover_suspects(cover *c, const byte_counters *bytes, const vec *syndrome,
                           uint32_t threshold) {
  const bool held = holds(c, syndrome);
  if (!held) {
    sliced_counters_count(&c->counts, syndrome);
    cover_anew(c, bytes, syndrome, set_floor(c, bytes, threshold), bytes->r);
  }
  if (!held || c->floor != threshold) sliced_counters_reach(&c->counts, c->set, threshold);
  c->floor = threshold;
  return c->set;
}
