/* Every export of the lab stays in bounds, and its different ways to one result agree. */
#include "fuzz/code.h"

static void fuzz_ring(input *in, uint32_t r) {
  const uint32_t bytes = lab_bytes(r), weight = input_range(in, 0, r < 300 ? r : 300);
  uint32_t *drawn = zeros(4 * weight), *listed = zeros(4 * weight);
  lab_random_positions(r, weight, input_byte(in), 1, drawn);
  const uint8_t *a = input_polynomial(in, r), *b = polynomial_of(r, drawn, weight);
  uint8_t *dense = zeros(bytes), *sparse = zeros(bytes), *sum = zeros(bytes);
  lab_positions(r, 1, weight, listed, b);
  lab_multiply(r, dense, a, b);
  lab_multiply_sparse(r, weight, sparse, a, listed);
  lab_add(r, sum, dense, sparse);
  REQUIRE(ones(sum, 0, 8 * bytes) == 0);

  const uint32_t k = input_up_to(in, 0, r - 1);
  uint16_t *map = zeros(2 * r);
  lab_squaring_map(r, k, map);
  lab_square(r, k, dense, a);
  for (uint32_t i = 0; i < r; i++) REQUIRE(bit_at(dense, i) == bit_at(a, map[i]));
}

/* Plain squarings, maps and permutations on the fly. */
static void fuzz_chain(input *in, uint32_t r) {
  const uint32_t length = input_up_to(in, 1, LAB_MAX_LINKS), threshold = input_range(in, 0, 20);
  const uint32_t bytes = lab_bytes(r);
  uint32_t *links = zeros(4 * length * LAB_LINK_FIELDS), *counts = zeros(4 * LAB_COUNTS);
  uint16_t *maps = zeros(2 * length * r);
  uint32_t map_count = 0;
  for (uint32_t i = 0; i < length; i++) {
    uint32_t *link = links + i * LAB_LINK_FIELDS;
    const uint32_t right = input_range(in, 0, i + 1), k = input_up_to(in, 0, r - 1);
    link[LAB_LINK_LEFT] = input_range(in, 0, i);
    link[LAB_LINK_RIGHT] = right > i ? LAB_NO_VALUE : right;
    link[LAB_LINK_K] = k;
    if (k >= threshold) lab_squaring_map(r, k, maps + r * map_count++);
  }
  const uint8_t *a = input_polynomial(in, r);
  uint8_t *all = zeros(length * bytes), *last = zeros(bytes);
  lab_run_chain(r, length, threshold, map_count, length, all, counts, a, links, maps);
  lab_run_chain(r, length, 0, 0, 1, last, counts, a, links, zeros(0));
  REQUIRE(same(r, last, all + (length - 1) * bytes));
}

static bool are_inverses(uint32_t r, const uint8_t *a, const uint8_t *b) {
  uint8_t *product = zeros(lab_bytes(r));
  lab_multiply(r, product, a, b);
  return product[0] == 1 && lab_weight(r, product) == 1;
}

static void fuzz_inversion(input *in, uint32_t r) {
  const uint32_t bytes = lab_bytes(r), steps = 2 * r - 1;
  const uint8_t *a = input_polynomial(in, r);
  uint32_t *counts = zeros(4 * LAB_COUNTS);
  const uint32_t kept = input_byte(in) % 2 ? LAB_MAX_LINKS : 1;
  uint8_t *values = zeros(kept * bytes), *jumped = zeros(bytes);
  const uint32_t taken = lab_invert_production(
      r, kept, values, zeros(4 * LAB_MAX_LINKS * LAB_PRODUCTION_FIELDS), counts, a);

  const uint32_t leaf = input_range(in, r > 2000 ? 32 : 1, LAB_MAX_LEAF);
  const uint32_t words = input_byte(in) % 2 ? lab_jump_words(steps, leaf) : 0;
  lab_jump_divsteps(r, leaf, words, jumped, zeros(4 * words), counts, a);
  const bool invertible = are_inverses(r, a, jumped);
  REQUIRE(invertible == are_inverses(r, a, values + (kept > 1 ? taken - 1 : 0) * bytes));

  /* Divsteps take quadratic time, so a large r gets only its first few. */
  const uint32_t step_size = input_range(in, 1, LAB_MAX_STEP_SIZE), total = r > 5000 ? 200 : steps;
  const uint32_t first = input_range(in, 0, total);
  uint8_t *state = zeros(4 * bytes), *stepped = zeros(bytes);
  lab_divsteps_begin(r, state, a);
  const int32_t delta = lab_divsteps(r, step_size, first, 1, state, zeros(first), counts);
  lab_divsteps(r, step_size, total - first, delta, state, zeros(total - first), counts);
  lab_divsteps_finish(r, stepped, copy_of(state + 2 * bytes, bytes));
  REQUIRE(!invertible || total < steps || same(r, stepped, jumped));
}

static void check_level(uint32_t level, bool bike_flip) {
  double *fields = zeros(8 * LAB_LEVEL_FIELDS);
  lab_level(level, bike_flip, fields);
  REQUIRE(lab_bytes((uint32_t)fields[LAB_LEVEL_R]) == bike_public_key_bytes(level));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static void (*const subjects[])(input *, uint32_t) = {fuzz_ring, fuzz_chain, fuzz_inversion,
                                                        fuzz_trials, fuzz_splitting};
  input in = {data, size};
  const uint32_t subject = input_range(&in, 0, 4);
  abi_wipe();
  subjects[subject](&in, input_block_length(&in));
  check_level(1 + 2 * input_range(&in, 0, 2), input_byte(&in) % 2);
  return 0;
}
