#include "lab/instances/generate.h"

#include "base/scratch.h"
#include "lab/instances/filter.h"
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

/* The same, with exactly `overlap` of them in a word. */
static void draw_near(random_stream *stream, uint32_t n, uint32_t *positions, uint32_t count,
                      const uint32_t *word, uint32_t weight, uint32_t overlap) {
  if (overlap > 0) draw(stream, weight, positions, overlap, NULL, 0);
  for (uint32_t i = 0; i < overlap; i++) positions[i] = word[positions[i]];
  draw(stream, n, positions + overlap, count - overlap, word, weight);
}

static void draw_progression(random_stream *stream, uint32_t r, uint32_t d, uint32_t *block,
                             uint32_t length, uint32_t step) {
  const uint32_t start = random_below(stream, r);
  for (uint32_t i = 0; i < length; i++) block[i] = (start + i * step) % r;
  draw(stream, r, block + length, d - length, block, length);
}

/* Cuts a row of things into parts at random. Bit i of the result is set if a part ends with thing
 * i. */
static const vec *draw_cuts(random_stream *stream, uint32_t things, uint32_t parts) {
  vec *ends = bits_new(things);
  uint32_t *cuts = scratch_take(parts * sizeof *cuts);
  draw(stream, things - 1, cuts, parts - 1, NULL, 0);
  cuts[parts - 1] = things - 1;
  for (uint32_t i = 0; i < parts; i++) sparse_toggle(ends, cuts[i]);
  return ends;
}

/* Go round the ring in strides of `step`. That distance has multiplicity m if the ones come in
 * d - m runs, so cut the ones and the zeros into that many parts each, and lay them out in turn. */
static void draw_multiplicity(random_stream *stream, uint32_t r, uint32_t d, uint32_t *block,
                              uint32_t m, uint32_t step) {
  const vec *one_ends = draw_cuts(stream, d, d - m), *zero_ends = draw_cuts(stream, r - d, d - m);
  const uint32_t start = random_below(stream, r);
  for (uint32_t i = 0, zeros = 0; i < d; i++) {
    block[i] = (start + (i + zeros) * step) % r;
    if (sparse_get(one_ends, i)) zeros = sparse_next(r - d, zero_ends, zeros) + 1;
  }
}

/* Lists a block's rotation, with `offset` added to each position. */
static void rotate(uint32_t r, uint32_t d, uint32_t *out, const uint32_t *block, uint32_t by,
                   uint32_t offset) {
  for (uint32_t i = 0; i < d; i++) out[i] = offset + sparse_wrap(r, block[i] + by);
}

static void draw_weak_key(random_stream *stream, uint32_t r, uint32_t d, uint32_t *h, lab_key type,
                          uint32_t weakness) {
  const size_t mark = scratch_mark();
  const uint32_t which = random_below(stream, 2), step = 1 + random_below(stream, r / 2);
  uint32_t *weak = h + which * d, *other = h + (1 - which) * d;
  draw(stream, r, other, d, NULL, 0);
  if (type == LAB_KEY_TYPE_I) {
    draw_progression(stream, r, d, weak, weakness, step);
  } else if (type == LAB_KEY_TYPE_II) {
    draw_multiplicity(stream, r, d, weak, weakness, step);
  } else {
    uint32_t *word = scratch_take(d * sizeof *word);
    rotate(r, d, word, other, random_below(stream, r), 0);
    draw_near(stream, r, weak, d, word, d, weakness);
  }
  scratch_release(mark);
}

/* Every key that passes is as likely as any other, because a failure between the blocks discards
 * both of them. */
static bool draw_filtered_key(random_stream *stream, uint32_t r, uint32_t d, uint32_t *h,
                              uint32_t filter, uint32_t patience) {
  for (uint32_t drawn = 0, passed = 0; patience == 0 || drawn < patience; drawn++) {
    draw(stream, r, h + passed * d, d, NULL, 0);
    passed += filter_passes_block(r, d, filter, h + passed * d);
    if (passed < 2) continue;
    if (filter_passes_between(r, d, filter, h)) return true;
    passed = 0;
  }
  return false;
}

bool lab_random_key(uint32_t r, uint32_t d, uint32_t patience, uint64_t seed, uint64_t trial,
                    uint32_t *h, const uint32_t *family) {
  random_stream stream = random_begin(seed, trial, RANDOM_KEY);
  const lab_key type = (lab_key)family[LAB_FAMILY_KEY];
  const uint32_t weakness = family[LAB_FAMILY_WEAKNESS], filter = family[LAB_FAMILY_FILTER];
  if (filter) return draw_filtered_key(&stream, r, d, h, filter, patience);
  if (type == LAB_KEY_FIXED) {
    memcpy(h, family + LAB_FAMILY_FIELDS, 2 * d * sizeof *h);
  } else if (type == LAB_KEY_RUN) {
    draw_progression(&stream, r, d, h, weakness, 1);
    draw(&stream, r, h + d, d, NULL, 0);
  } else {
    draw_weak_key(&stream, r, d, h, type, weakness);
  }
  return true;
}

/* Lists a sum of two near-codewords, and returns its weight. Two from one block can cancel, so it
 * draws until the sum is not zero and has `least` ones or more, for `least` up to 2d. */
static uint32_t draw_two_near_codewords(random_stream *stream, uint32_t r, uint32_t d,
                                        uint32_t *word, const uint32_t *h, uint32_t least) {
  for (;;) {
    const size_t mark = scratch_mark();
    vec *sum = bits_new(2 * r);
    for (uint32_t term = 0; term < 2; term++) {
      const uint32_t block = random_below(stream, 2);
      rotate(r, d, word, h + block * d, random_below(stream, r), block * r);
      for (uint32_t i = 0; i < d; i++) sparse_toggle(sum, word[i]);
    }
    const uint32_t weight = sparse_list(2 * r, word, sum, 0);
    scratch_release(mark);
    if (weight > 0 && weight >= least) return weight;
  }
}

void lab_random_error(uint32_t r, uint32_t d, uint32_t t, lab_near near, uint32_t overlap,
                      uint64_t seed, uint64_t trial, uint32_t *error, const uint32_t *h) {
  const size_t mark = scratch_mark();
  random_stream stream = random_begin(seed, trial, RANDOM_ERROR);
  const uint32_t rotation = random_below(&stream, r);
  uint32_t *word = scratch_take(2 * d * sizeof *word);
  uint32_t weight = 0;
  if (near == LAB_NEAR_CODEWORD) {
    for (uint32_t i = 0; i < d; i++) {
      word[weight++] = sparse_wrap(r, h[d + i] + rotation);
      word[weight++] = r + sparse_wrap(r, h[i] + rotation);
    }
  } else if (near == LAB_NEAR_NEAR_CODEWORD) {
    rotate(r, d, word, h, rotation, 0);
    weight = d;
  } else if (near == LAB_NEAR_TWO) {
    weight = draw_two_near_codewords(&stream, r, d, word, h, overlap);
  }
  draw_near(&stream, 2 * r, error, t, word, weight, overlap);
  scratch_release(mark);
}

void lab_random_positions(uint32_t r, uint32_t weight, uint64_t seed, uint64_t trial,
                          uint32_t *positions) {
  random_stream stream = random_begin(seed, trial, RANDOM_POSITIONS);
  draw(&stream, r, positions, weight, NULL, 0);
}
