/* Bernstein and Yang's divsteps, split into control bits and update as in Racing BIKE, section 3.4.
 * A chunk has b = 64 bits, and a vector holds two chunks side by side. */
#include "lab/inversion/divsteps.h"

#include <string.h>

#include "base/scratch.h"
#include "core/poly.h"
#include "lab/inversion/invert.h"
#include "simd128/bits.h"

enum { F, G, V, W, POLYNOMIALS };

control_bits divsteps_control(int32_t *delta, uint64_t f, uint64_t g, uint32_t steps) {
  control_bits c = {0, 0};
  int64_t difference = *delta;
  for (uint32_t i = 0; i < steps; i++) {
    const uint64_t add = 0 - (g & 1);
    const uint64_t swap = add & (0 - (uint64_t)(difference > 0));
    c.add |= (add & 1) << i;
    c.swap |= (swap & 1) << i;
    difference = (difference ^ (int64_t)swap) - (int64_t)swap + 1;
    g ^= f & add;
    f ^= g & swap; /* a swap comes with an addition, and f + (g + f) is the old g */
    g >>= 1;
  }
  *delta = (int32_t)difference;
  return c;
}

typedef struct {
  vec swap, add;
} control_masks;

/* Two neighbouring chunks of a polynomial, for each of two lanes. */
typedef struct {
  vec low, high;
} window;

static inline window window_at(const uint8_t *chunk) {
  return (window){vec_load(chunk), vec_load(chunk + 8)};
}

/* Algorithm 6, line 2. */
static inline void eliminate(window *f, window *g, const control_masks *c) {
  g->low = vec_xor(g->low, vec_and(f->low, c->add));
  g->high = vec_xor(g->high, vec_and(f->high, c->add));
  f->low = vec_xor(f->low, vec_and(g->low, c->swap));
  f->high = vec_xor(f->high, vec_and(g->high, c->swap));
}

/* Algorithm 4, lines 9 to 18. g moves down, so chunk j of f and g depends on the chunk above it;
 * v moves up, so chunk j of v and w depends on the one below. Working from opposite ends, neither
 * pair overwrites what it still needs. */
static void update(uint8_t *const p[POLYNOMIALS], uint32_t vectors, const control_masks *masks,
                   uint32_t steps) {
  for (uint32_t up = 0, down = 16 * vectors; down > 0; up += 16) {
    down -= 16;
    window f = window_at(p[F] + up), g = window_at(p[G] + up);
    window v = window_at(p[V] + down - 8), w = window_at(p[W] + down - 8);
    for (const control_masks *c = masks; c < masks + steps; c++) {
      eliminate(&f, &g, c);
      eliminate(&v, &w, c);
      g = (window){vec_or(vec_shr64(g.low, 1), vec_shl64(g.high, 63)), vec_shr64(g.high, 1)};
      v = (window){vec_shl64(v.low, 1), vec_or(vec_shl64(v.high, 1), vec_shr64(v.low, 63))};
    }
    vec_store(p[F] + up, f.low);
    vec_store(p[G] + up, g.low);
    vec_store(p[V] + down, v.high);
    vec_store(p[W] + down, w.high);
  }
}

void lab_divsteps_begin(uint32_t r, uint8_t *state, const uint8_t *a) {
  const uint32_t bytes = poly_bytes(r);
  vec *reversed = poly_new(r);
  bits_add_reversed(reversed, 0, poly_decode(r, a), 0, r);
  memset(state, 0, POLYNOMIALS * bytes);
  state[F * bytes] = 1;
  state[F * bytes + r / 8] |= (uint8_t)(1 << r % 8); /* r is odd, so this bit fits the padding */
  poly_encode(r, state + G * bytes, reversed);
  state[W * bytes] = 1;
}

int32_t lab_divsteps(uint32_t r, uint32_t step_size, uint32_t count, int32_t delta, uint8_t *state,
                     uint8_t *controls, uint32_t *counts) {
  const uint32_t bytes = poly_bytes(r), vectors = bits_vectors(r + 1);
  control_masks *masks = scratch_take(step_size * sizeof *masks);
  uint8_t *p[POLYNOMIALS];
  for (uint32_t i = 0; i < POLYNOMIALS; i++) {
    /* Zero vectors at both ends stand for the chunks that lie outside. */
    p[i] = (uint8_t *)(bits_new(128 + r + 1) + 1);
    memcpy(p[i], state + i * bytes, bytes);
  }

  while (count > 0) {
    const uint32_t steps = count < step_size ? count : step_size;
    const uint64_t f0 = bits_word((vec *)p[F], 0), g0 = bits_word((vec *)p[G], 0);
    const control_bits c = divsteps_control(&delta, f0, g0, steps);
    for (uint32_t i = 0; i < steps; i++) {
      const uint32_t swap = c.swap >> i & 1, add = c.add >> i & 1;
      masks[i] = (control_masks){vec_splat32(0 - swap), vec_splat32(0 - add)};
      *controls++ = (uint8_t)(swap * LAB_CONTROL_SWAP | add * LAB_CONTROL_ADD);
    }
    update(p, vectors, masks, steps);
    counts[LAB_COUNT_DIVSTEPS] += steps;
    counts[LAB_COUNT_UPDATES]++;
    count -= steps;
  }

  for (uint32_t i = 0; i < POLYNOMIALS; i++) {
    bits_trim((vec *)p[i], r + 1);
    memcpy(state + i * bytes, p[i], bytes);
  }
  return delta;
}

void lab_divsteps_finish(uint32_t r, uint8_t *inverse, const uint8_t *v) {
  vec *reversed = poly_new(r);
  bits_add_reversed(reversed, 0, bits_from_bytes(v, r + 1), 1, r);
  poly_encode(r, inverse, reversed);
}
