/* Bernstein and Yang's divsteps, split into control bits and update as in Racing BIKE, section 3.4.
 * A chunk has 64 bits, and a vector holds two chunks side by side. After s steps a chunk depends on
 * s bits beyond it, so it is updated with one neighbour, or with two if s is above 64. */
#include "lab/inversion/divsteps.h"

#include <string.h>

#include "base/scratch.h"
#include "core/poly.h"
#include "lab/inversion/invert.h"
#include "simd128/bits.h"

enum { F, G, V, W, POLYNOMIALS };
enum { CHUNK_BITS = 64 };
_Static_assert(LAB_MAX_STEP_SIZE <= 2 * CHUNK_BITS, "a window has two neighbours");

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

/* A chunk and then the two that it depends on, for each of two lanes. */
typedef struct {
  vec at[3];
} window;

INLINE window window_upwards(const uint8_t *chunk) {
  return (window){{vec_load(chunk), vec_load(chunk + 8), vec_load(chunk + 16)}};
}

INLINE window window_downwards(const uint8_t *chunk) {
  const window below = window_upwards(chunk - 16);
  return (window){{below.at[2], below.at[1], below.at[0]}};
}

/* Algorithm 6, line 2, on the first `width` chunks. */
INLINE void eliminate(window *f, window *g, const control_masks *c, uint32_t width) {
  UNROLL for (uint32_t i = 0; i < width; i++) {
    vec_add_to(&g->at[i], vec_and(f->at[i], c->add));
    vec_add_to(&f->at[i], vec_and(g->at[i], c->swap));
  }
}

/* One divstep on f and g, which divides g by x. */
INLINE void step_fg(window *f, window *g, const control_masks *c, uint32_t width) {
  eliminate(f, g, c, width);
  UNROLL for (uint32_t i = 0; i < width; i++) {
    const vec carried = i + 1 < width ? vec_shl64(g->at[i + 1], 63) : vec_zero();
    g->at[i] = vec_or(vec_shr64(g->at[i], 1), carried);
  }
}

/* One divstep on v and w, which multiplies v by x. */
INLINE void step_vw(window *v, window *w, const control_masks *c, uint32_t width) {
  eliminate(v, w, c, width);
  UNROLL for (uint32_t i = 0; i < width; i++) {
    const vec carried = i + 1 < width ? vec_shr64(v->at[i + 1], 63) : vec_zero();
    v->at[i] = vec_or(vec_shl64(v->at[i], 1), carried);
  }
}

/* Algorithm 4, lines 9 to 18. g moves down, so chunk j of f and g depends on the chunks above it;
 * v moves up, so chunk j of v and w depends on those below. Working from opposite ends, neither
 * pair overwrites what it still needs. The first `wide_steps` steps carry both neighbours. */
INLINE void update_chunks(uint8_t *const p[POLYNOMIALS], uint32_t vectors,
                          const control_masks *masks, uint32_t steps, uint32_t wide_steps) {
  const control_masks *last = masks + wide_steps;
  for (uint32_t up = 0, down = 16 * vectors; down > 0; up += 16) {
    down -= 16;
    window f = window_upwards(p[F] + up), g = window_upwards(p[G] + up);
    window v = window_downwards(p[V] + down), w = window_downwards(p[W] + down);
    for (const control_masks *c = masks; c < last; c++) {
      step_fg(&f, &g, c, 3);
      step_vw(&v, &w, c, 3);
    }
    for (const control_masks *c = last; c < masks + steps; c++) {
      step_fg(&f, &g, c, 2);
      step_vw(&v, &w, c, 2);
    }
    vec_store(p[F] + up, f.at[0]);
    vec_store(p[G] + up, g.at[0]);
    vec_store(p[V] + down, v.at[0]);
    vec_store(p[W] + down, w.at[0]);
  }
}

/* In the last 64 steps, nothing from the second neighbour can reach the chunk any more. A shorter
 * update gets a copy of the loop that does not even load it. */
static void update(uint8_t *const p[POLYNOMIALS], uint32_t vectors, const control_masks *masks,
                   uint32_t steps) {
  if (steps <= CHUNK_BITS) {
    update_chunks(p, vectors, masks, steps, 0);
  } else {
    update_chunks(p, vectors, masks, steps, steps - CHUNK_BITS);
  }
}

/* The control bits of the next steps, from the lowest two chunks of f and g alone. They come 64 at
 * a time, so a copy of those chunks takes the steps too. */
static void find_controls(int32_t *delta, control_masks *masks, uint8_t *controls,
                          uint8_t *const p[POLYNOMIALS], uint32_t steps) {
  window f = window_upwards(p[F]), g = window_upwards(p[G]);
  for (uint32_t left = steps, count; left > 0; left -= count) {
    count = left < CHUNK_BITS ? left : CHUNK_BITS;
    const control_bits c = divsteps_control(delta, vec_low(f.at[0]), vec_low(g.at[0]), count);
    for (uint32_t i = 0; i < count; i++, masks++) {
      const uint32_t swap = c.swap >> i & 1, add = c.add >> i & 1;
      *masks = (control_masks){vec_splat32(0 - swap), vec_splat32(0 - add)};
      *controls++ = (uint8_t)(swap * LAB_CONTROL_SWAP | add * LAB_CONTROL_ADD);
      step_fg(&f, &g, masks, 2);
    }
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
    find_controls(&delta, masks, controls, p, steps);
    update(p, vectors, masks, steps);
    counts[LAB_COUNT_DIVSTEPS] += steps;
    counts[LAB_COUNT_UPDATES]++;
    controls += steps;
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
