#include "lab/decoding/highest.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* How far below its last answer, or its last vain guess, a search looks next. */
enum { DESCENT = 3 };

highest highest_new(uint32_t r) {
  return (highest){scratch_take_zeroed(2 * r + 16), poly_new(r), 0, {poly_new(r), poly_new(r)}};
}

void highest_reset(highest *top, uint32_t r) {
  memset(top->ceilings, 0, 2 * r);
  sparse_clear(r, top->syndrome);
  top->counter = UINT8_MAX;
}

static uint32_t lower(uint32_t counter, uint32_t by) { return counter > by ? counter - by : 1; }

/* Makes leaders of the positions whose ceiling reaches `least`, and returns their highest counter.
 */
static uint32_t count_from(highest *top, const byte_counters *bytes, uint32_t least) {
  const uint32_t r = bytes->r, n = 2 * r;
  uint32_t best = 0;
  for (uint32_t b = 0; b < 2; b++) sparse_clear(r, top->leaders[b]);
  for (uint32_t p = 0; (p = byte_counters_find(top->ceilings, p, n, least)) < n; p++) {
    const uint32_t counter = byte_counters_one(bytes, p);
    top->ceilings[p] = (uint8_t)counter;
    if (counter >= least) sparse_toggle(top->leaders[p >= r], sparse_wrap(r, p));
    if (counter > best) best = counter;
  }
  return best;
}

void highest_search(highest *top, const byte_counters *bytes, const vec *syndrome,
                    uint32_t margin) {
  byte_counters_raise(bytes, top->ceilings, top->syndrome, syndrome);
  sparse_copy(bytes->r, top->syndrome, syndrome);
  uint32_t guess = top->counter < bytes->d ? top->counter : bytes->d;
  do {
    guess = lower(guess, DESCENT);
    top->counter = count_from(top, bytes, lower(guess, margin));
  } while (top->counter < guess && guess > 1);
}
