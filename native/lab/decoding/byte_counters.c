#include "lab/decoding/byte_counters.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* No counter exceeds 255, so sums of bytes may be taken a word at a time. */
typedef uint64_t words2 __attribute__((vector_size(16)));

INLINE words2 load(const uint8_t *from) {
  words2 x;
  memcpy(&x, from, sizeof x);
  return x;
}

byte_counters byte_counters_new(uint32_t r, uint32_t d, const uint32_t *h) {
  return (byte_counters){r, d, h, scratch_take_zeroed(2 * r + 2 * BYTE_COUNTERS_SPAN)};
}

void byte_counters_see(const byte_counters *c, const vec *syndrome) {
  sparse_unpack(c->r, c->checks, syndrome);
  memcpy(c->checks + c->r, c->checks, c->r);
}

void byte_counters_flip(const byte_counters *c, vec *syndrome, uint32_t position) {
  const uint32_t r = c->r, d = c->d, j = sparse_wrap(r, position), *h = c->h + (position >= r) * d;
  uint8_t *checks = c->checks;
  for (uint32_t i = 0; i < d; i++) {
    const uint32_t check = sparse_wrap(r, j + h[i]);
    sparse_toggle(syndrome, check);
    checks[r + check] = checks[check] ^= 1;
  }
}

uint32_t byte_counters_part(const byte_counters *c, uint32_t position, uint32_t count) {
  const uint32_t *h = c->h + (position >= c->r) * c->d;
  const uint8_t *checks = c->checks + sparse_wrap(c->r, position);
  uint32_t counter = 0;
  UNROLL for (uint32_t run = 32; run >= 4; run /= 2) {
    for (; count >= run; count -= run, h += run) {
      UNROLL for (uint32_t i = 0; i < run; i++) counter += checks[h[i]];
    }
  }
  UNROLL for (uint32_t i = 0; i < 3; i++) {
    if (i < count) counter += checks[h[i]];
  }
  return counter;
}

NOINLINE void byte_counters_span(const byte_counters *c, uint8_t *counters, uint32_t block,
                                 uint32_t j) {
  enum { VECTORS = BYTE_COUNTERS_SPAN / sizeof(words2) };
  const uint32_t d = c->d, *h = c->h + block * d;
  const uint8_t *checks = c->checks + j;
  words2 sums[VECTORS] = {0};
  _Pragma("GCC unroll 2") for (uint32_t i = 0; i < d; i++) {
    UNROLL for (uint32_t k = 0; k < VECTORS; k++) sums[k] += load(checks + h[i] + 16 * k);
  }
  UNROLL for (uint32_t k = 0; k < VECTORS; k++) memcpy(counters + 16 * k, &sums[k], 16);
}

static void count_all(const byte_counters *c, uint8_t *counters) {
  const size_t mark = scratch_mark();
  uint8_t *block = scratch_take(c->r + BYTE_COUNTERS_SPAN);
  for (uint32_t b = 0; b < 2; b++) {
    for (uint32_t j = 0; j < c->r; j += BYTE_COUNTERS_SPAN) byte_counters_span(c, block + j, b, j);
    memcpy(counters + b * c->r, block, c->r);
  }
  scratch_release(mark);
}

/* Adds to the bytes that lie these distances below `origin`. */
INLINE void add_below(uint8_t *origin, const uint32_t *distances, const uint32_t *end,
                      uint8_t change) {
  for (; end - distances >= 4; distances += 4) {
    UNROLL for (uint32_t i = 0; i < 4; i++) origin[-(int32_t)distances[i]] += change;
  }
  while (distances < end) origin[-(int32_t)*distances++] += change;
}

/* Adds or takes one for the positions of each changed check, unless counting afresh is quicker. */
void byte_counters_follow(const byte_counters *c, uint8_t *counters, const vec *before,
                          const vec *now) {
  const size_t mark = scratch_mark();
  const uint32_t r = c->r, d = c->d;
  vec *changed = poly_new(r);
  poly_add(r, changed, before, now);
  const uint32_t count = poly_weight(r, changed);
  if (count > r / 32) {
    count_all(c, counters);
  } else {
    uint32_t *checks = scratch_take(count * sizeof *checks);
    sparse_list(r, checks, changed, 0);
    for (uint32_t b = 0; b < 2; b++, counters += r) {
      const uint32_t *h = c->h + b * d;
      for (uint32_t i = 0, unwrapped = 0; i < count; i++) {
        const uint32_t check = checks[i];
        const uint8_t change = c->checks[check] ? 1 : UINT8_MAX;
        while (unwrapped < d && h[unwrapped] <= check) unwrapped++;
        add_below(counters + check, h, h + unwrapped, change);
        add_below(counters + check + r, h + unwrapped, h + d, change);
      }
    }
  }
  scratch_release(mark);
}

uint32_t byte_counters_find(const uint8_t *counters, uint32_t from, uint32_t end,
                            uint32_t threshold) {
  if (threshold > UINT8_MAX) return end;
  const bytes16 least = (bytes16){0} + (uint8_t)threshold;
  for (; from < end; from += 16) {
    const words2 reached = (words2)((bytes16)load(counters + from) >= least);
    if ((reached[0] | reached[1]) == 0) continue;
    const int bit = reached[0] ? __builtin_ctzll(reached[0]) : 64 + __builtin_ctzll(reached[1]);
    from += (uint32_t)bit / 8;
    break;
  }
  return from < end ? from : end;
}
