#include "lab/instances/generate.h"

#include "base/scratch.h"
#include "lab/ring/random.h"
#include "lab/ring/sparse.h"
#include "simd128/bits.h"

/* Lists `count` distinct positions below n that are not among the `excluded`. */
static void draw(random_stream *stream, uint32_t n, uint32_t *positions, uint32_t count,
                 const uint32_t *excluded, uint32_t excluded_count) {
  const size_t mark = scratch_mark();
  vec *taken = bits_new(n);
  for (uint32_t i = 0; i < excluded_count; i++) sparse_toggle(taken, excluded[i]);
  for (uint32_t i = 0; i < count;) {
    const uint32_t position = random_below(stream, n);
    if (sparse_get(taken, position)) continue;
    sparse_toggle(taken, position);
    positions[i++] = position;
  }
  scratch_release(mark);
}

void lab_random_key(uint32_t r, uint32_t d, uint32_t run, uint64_t seed, uint64_t trial,
                    uint32_t *h) {
  random_stream stream = random_begin(seed, trial, RANDOM_KEY);
  const uint32_t start = random_below(&stream, r);
  for (uint32_t i = 0; i < run; i++) h[i] = sparse_wrap(r, start + i);
  draw(&stream, r, h + run, d - run, h, run);
  draw(&stream, r, h + d, d, NULL, 0);
}

void lab_random_error(uint32_t r, uint32_t d, uint32_t t, lab_near near, uint32_t overlap,
                      uint64_t seed, uint64_t trial, uint32_t *error, const uint32_t *h) {
  const size_t mark = scratch_mark();
  random_stream stream = random_begin(seed, trial, RANDOM_ERROR);
  const uint32_t rotation = random_below(&stream, r);
  uint32_t *word = scratch_take(2 * d * sizeof *word);
  uint32_t weight = 0;
  for (uint32_t i = 0; near != LAB_NEAR_NOTHING && i < d; i++) {
    const uint32_t from_h0 = sparse_wrap(r, h[i] + rotation);
    if (near == LAB_NEAR_CODEWORD) {
      word[weight++] = sparse_wrap(r, h[d + i] + rotation);
      word[weight++] = r + from_h0;
    } else {
      word[weight++] = from_h0;
    }
  }
  draw(&stream, weight, error, overlap, NULL, 0);
  for (uint32_t i = 0; i < overlap; i++) error[i] = word[error[i]];
  draw(&stream, 2 * r, error + overlap, t - overlap, word, weight);
  scratch_release(mark);
}

void lab_random_positions(uint32_t r, uint32_t weight, uint64_t seed, uint64_t trial,
                          uint32_t *positions) {
  random_stream stream = random_begin(seed, trial, RANDOM_POSITIONS);
  draw(&stream, r, positions, weight, NULL, 0);
}
