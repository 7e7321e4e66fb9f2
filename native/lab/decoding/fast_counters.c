#include "lab/decoding/fast_counters.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

enum {
  SHIFTS = 8,
  BATCH = 8,  /* rotations that the counters take at a time */
  STRIPE = 8, /* vectors of a sum that stay in registers */
  GROUP = 4,  /* marked positions that are counted together */
};

static uint32_t round_up(uint32_t n, uint32_t unit) { return (n + unit - 1) / unit * unit; }

/* Where the rotation starts whose bit j is bit (j + k) mod r, for k from 0 to r. */
static uint32_t offset_of(const tally *t, uint32_t k) { return k % SHIFTS * t->copy_bytes + k / 8; }

void tally_begin(tally *t, uint32_t r, uint32_t d) {
  const uint32_t vectors = bits_vectors(r);
  const uint32_t copy_bytes = (2 * vectors + STRIPE) * (uint32_t)sizeof(vec);
  *t = (tally){
      .r = r,
      .d = d,
      .vectors = vectors,
      .copy_bytes = copy_bytes,
      .checks = scratch_take_zeroed((SHIFTS + 1) * copy_bytes),
      .unpacked = scratch_take(2 * r + 8),
      .list = scratch_take((r + GROUP) * sizeof(uint32_t)),
  };
  for (uint32_t b = 0; b < 2; b++) {
    t->key[b] = scratch_take_zeroed(SHIFTS * copy_bytes);
    t->planes[b] = scratch_take(vectors * COUNTERS_PLANES * sizeof(vec));
    t->offsets[b] = scratch_take(round_up(d, BATCH) * sizeof(uint32_t));
    for (uint32_t i = d; i < round_up(d, BATCH); i++) t->offsets[b][i] = SHIFTS * copy_bytes;
  }
}

static NOINLINE void make_copies(const tally *t, uint8_t *copies, const vec *a) {
  const uint32_t bytes = t->vectors * (uint32_t)sizeof(vec), stride = t->copy_bytes;
  memcpy(copies, a, bytes);
  memset(copies + bytes, 0, bytes);
  bits_add((vec *)copies, t->r, a, 0, t->r);
  for (const uint8_t *end = copies + 2 * bytes; copies < end; copies += sizeof(vec)) {
    UNROLL for (uint32_t shift = 1; shift < SHIFTS; shift++) {
      vec_store(copies + shift * stride, bits_load(copies, shift));
    }
  }
}

void tally_set_key(tally *t, uint32_t *h) {
  const size_t mark = scratch_mark();
  t->h = h;
  for (uint32_t b = 0; b < 2; b++, h += t->d) {
    vec *dense = poly_new(t->r);
    for (uint32_t i = 0; i < t->d; i++) sparse_toggle(dense, h[i]);
    sparse_list(t->r, h, dense, 0);
    for (uint32_t i = 0; i < t->d; i++) t->offsets[b][i] = offset_of(t, h[i]);
    make_copies(t, t->key[b], dense);
  }
  scratch_release(mark);
}

/* Lists the ones of a in t->list, in no order. sparse_list mispredicts a branch or two for each, so
 * this takes one from every word that has any left, round after round. */
static NOINLINE uint32_t list_ones(const tally *t, const vec *a) {
  const size_t mark = scratch_mark();
  const uint32_t all = 2 * t->vectors;
  uint64_t *words = scratch_take(all * sizeof *words);
  uint32_t *starts = scratch_take(all * sizeof *starts), *next = t->list, left = 0;
  for (uint32_t i = 0; i < all; i++) {
    const uint64_t word = bits_word(a, i);
    words[left] = word, starts[left] = 64 * i;
    left += word != 0;
  }
  for (uint32_t kept = 0; left > 0; left = kept, kept = 0) {
    for (uint32_t i = 0; i < left; i++) {
      const uint64_t word = words[i], rest = word & (word - 1);
      const uint32_t start = starts[i];
      *next++ = start + (uint32_t)__builtin_ctzll(word);
      words[kept] = rest, starts[kept] = start;
      kept += rest != 0;
    }
  }
  scratch_release(mark);
  return (uint32_t)(next - t->list);
}

/* Adds the rotations at `count` offsets to `sum`, and leaves bits past r to be trimmed. */
static NOINLINE void add_rotations(vec *sum, uint32_t vectors, const uint8_t *copies,
                                   const uint32_t *offsets, uint32_t count) {
  for (uint32_t v = 0; v < vectors; v += STRIPE, copies += STRIPE * sizeof(vec)) {
    vec stripe[STRIPE];
    UNROLL for (uint32_t k = 0; k < STRIPE; k++) stripe[k] = vec_zero();
    for (uint32_t i = 0; i < count; i++) {
      const uint8_t *from = copies + offsets[i];
      UNROLL for (uint32_t k = 0; k < STRIPE; k++) {
        vec_add_to(&stripe[k], vec_load(from + k * sizeof(vec)));
      }
    }
    UNROLL for (uint32_t k = 0; k < STRIPE; k++) {
      if (v + k < vectors) vec_add_to(&sum[v + k], stripe[k]);
    }
  }
}

void tally_add_syndrome(const tally *t, vec *syndrome, vec *const error[2]) {
  for (uint32_t b = 0; b < 2; b++) {
    const uint32_t count = list_ones(t, error[b]);
    for (uint32_t i = 0; i < count; i++) t->list[i] = offset_of(t, t->r - t->list[i]);
    add_rotations(syndrome, t->vectors, t->key[b], t->list, count);
  }
  bits_trim(syndrome, t->r);
}

/* A carry-save adder: *low keeps the low bit of *low + a + b, and the high bit is returned. */
INLINE vec carry_of(vec *low, vec a, vec b) {
  const vec partial = vec_xor(*low, a), high = vec_or(vec_and(*low, a), vec_and(partial, b));
  *low = vec_xor(partial, b);
  return high;
}

/* Adds a batch of rotations to the three low planes, and returns the carry into the fourth. */
INLINE vec carry_of_batch(vec *planes, const uint8_t *checks, const uint32_t *offsets) {
  vec fours[2];
  UNROLL for (uint32_t i = 0; i < 2; i++) {
    vec twos[2];
    UNROLL for (uint32_t k = 0; k < 2; k++, offsets += 2) {
      twos[k] = carry_of(&planes[0], vec_load(checks + offsets[0]), vec_load(checks + offsets[1]));
    }
    fours[i] = carry_of(&planes[1], twos[0], twos[1]);
  }
  return carry_of(&planes[2], fours[0], fours[1]);
}

/* The counters of 128 positions go through all d rotations at once. The high planes change once in
 * two batches and stay in memory, which leaves the registers to the low ones. */
static NOINLINE void count_block(vec *planes, uint32_t vectors, const uint8_t *checks,
                                 const uint32_t *offsets, uint32_t batches) {
  for (uint32_t v = 0; v < vectors; v++, checks += sizeof(vec), planes += COUNTERS_PLANES) {
    vec low[3] = {vec_zero(), vec_zero(), vec_zero()};
    UNROLL for (uint32_t p = 3; p < COUNTERS_PLANES; p++) planes[p] = vec_zero();
    const uint32_t *next = offsets;
    if (batches % 2) planes[3] = carry_of_batch(low, checks, next), next += BATCH;
    for (uint32_t pair = 0; pair < batches / 2; pair++, next += 2 * BATCH) {
      /* V8 does all loads up to a store first. This one keeps them to a batch, and from spilling.
       */
      planes[0] = carry_of_batch(low, checks, next);
      const vec eights = carry_of_batch(low, checks, next + BATCH);
      vec carry = carry_of(&planes[3], planes[0], eights);
      UNROLL for (uint32_t p = 4; p < COUNTERS_PLANES; p++) {
        carry = carry_of(&planes[p], carry, vec_zero());
      }
    }
    UNROLL for (uint32_t p = 0; p < 3; p++) planes[p] = low[p];
  }
}

void tally_count(const tally *t, const vec *syndrome) {
  make_copies(t, t->checks, syndrome);
  for (uint32_t b = 0; b < 2; b++) {
    count_block(t->planes[b], t->vectors, t->checks, t->offsets[b], round_up(t->d, BATCH) / BATCH);
  }
}

void tally_reach(const tally *t, uint32_t block, vec *out, uint32_t threshold) {
  const vec *planes = t->planes[block];
  const vec possible = threshold <= t->d ? vec_ones() : vec_zero();
  for (uint32_t v = 0; v < t->vectors; v++, planes += COUNTERS_PLANES) {
    /* From the low bit up: whether the counter's bits so far reach the threshold's. */
    vec reached = vec_ones();
    UNROLL for (uint32_t p = 0; p < COUNTERS_PLANES; p++) {
      reached = threshold >> p & 1 ? vec_and(reached, planes[p]) : vec_or(reached, planes[p]);
    }
    out[v] = vec_and(reached, possible);
  }
  bits_trim(out, t->r);
}

uint32_t tally_get(const tally *t, uint32_t block, uint32_t j) {
  const vec *planes = t->planes[block] + j / 128 * COUNTERS_PLANES;
  uint32_t counter = 0;
  UNROLL for (uint32_t p = 0; p < COUNTERS_PLANES; p++) {
    counter |= sparse_get(&planes[p], j % 128) << p;
  }
  return counter;
}

/* Sets `out` to those of the marked positions whose counter reaches the threshold. */
static NOINLINE void reach_marked(const tally *t, uint32_t block, vec *out, const vec *marked,
                                  uint32_t threshold) {
  const uint32_t count = list_ones(t, marked), *h = t->h + block * t->d;
  memset(t->list + count, 0, GROUP * sizeof *t->list);
  memset(out, 0, poly_bytes(t->r));
  for (uint32_t first = 0; first < count; first += GROUP) {
    const uint32_t *group = t->list + first;
    uint32_t counters[GROUP] = {0};
    _Pragma("GCC unroll 2") for (uint32_t i = 0; i < t->d; i++) {
      const uint8_t *checks = t->unpacked + h[i];
      UNROLL for (uint32_t k = 0; k < GROUP; k++) counters[k] += checks[group[k]];
    }
    UNROLL for (uint32_t k = 0; k < GROUP; k++) {
      const uint32_t due = (first + k < count) & (counters[k] >= threshold);
      ((uint8_t *)out)[group[k] / 8] |= (uint8_t)(due << group[k] % 8);
    }
  }
}

void tally_step(const tally *t, decoder_state *state, decoder_step_kind kind, uint32_t threshold,
                uint32_t gap) {
  const bool masked = kind == DECODER_BLACK || kind == DECODER_GRAY;
  if (masked) {
    sparse_unpack(t->r, t->unpacked, state->syndrome);
    memcpy(t->unpacked + t->r, t->unpacked, t->r);
  }
  for (uint32_t b = 0; b < 2; b++) {
    vec *flipped = state->flipped[b], *black = state->black[b], *gray = state->gray[b];
    if (masked)
      reach_marked(t, b, flipped, kind == DECODER_BLACK ? black : gray, threshold);
    else
      tally_reach(t, b, flipped, threshold);
    if (kind == DECODER_MARK) {
      poly_copy(t->r, black, flipped);
      tally_reach(t, b, gray, threshold > gap ? threshold - gap : 0);
      poly_add(t->r, gray, gray, black);
    }
    poly_add(t->r, state->error[b], state->error[b], flipped);
  }
  tally_add_syndrome(t, state->syndrome, state->flipped);
}
