/* Part of the lab's fuzzer. Any schedule keeps its syndrome true to its estimate, and ends alike on
 * the KEM's counters, in two calls, and on the variable-time counters of the trials. */
#include "fuzz/code.h"

enum { MAX_SETTING = 65535 };

static double *input_schedule(input *in, uint32_t r, uint32_t d, uint32_t t, uint32_t steps) {
  double *encoded = zeros(8 * (LAB_SCHEDULE_FIELDS + steps * LAB_ROW_FIELDS));
  encoded[LAB_SCHEDULE_R] = r;
  encoded[LAB_SCHEDULE_D] = d;
  encoded[LAB_SCHEDULE_T] = t;
  encoded[LAB_SCHEDULE_STOP_WEIGHT] = input_up_to(in, 0, r + 1) - 1.0;
  encoded[LAB_SCHEDULE_STEPS] = steps;
  for (uint32_t i = 0; i < steps; i++) {
    double *row = encoded + LAB_SCHEDULE_FIELDS + i * LAB_ROW_FIELDS;
    const uint32_t rule = input_range(in, 0, LAB_RULE_BIKE_FLIP_EXACT);
    row[LAB_ROW_KIND] = input_range(in, 0, LAB_STEP_RANDOM);
    row[LAB_ROW_RULE] = rule;
    row[LAB_ROW_VALUE] = input_up_to(in, rule < LAB_RULE_BIKE_FLIP, MAX_SETTING);
    row[LAB_ROW_SLOPE] = input_up_to(in, 0, MAX_SETTING) / (double)MAX_SETTING;
    row[LAB_ROW_RESTART] = input_byte(in) > 224;
    const uint32_t whole[] = {LAB_ROW_MARGIN, LAB_ROW_GAP, LAB_ROW_UNTIL};
    const uint32_t real[] = {LAB_ROW_INTERCEPT, LAB_ROW_ALPHA, LAB_ROW_BETA};
    for (uint32_t j = 0; j < 3; j++) {
      row[whole[j]] = input_up_to(in, 0, MAX_SETTING);
      row[real[j]] = input_up_to(in, 0, MAX_SETTING) / (double)input_up_to(in, 1, 16);
    }
  }
  return encoded;
}

/* Adds e0 h0 + e1 h1. */
static void add_syndrome(uint32_t r, uint32_t d, uint8_t *sum, const uint8_t *error,
                         const uint32_t *h) {
  uint8_t *part = zeros(lab_bytes(r));
  for (uint32_t b = 0; b < 2; b++) {
    lab_multiply_sparse(r, d, part, error + b * lab_bytes(r), h + b * d);
    lab_add(r, sum, sum, part);
  }
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Any family that bindings/lab allows, but for fixed keys and filters that may never pass. */
static uint32_t *input_family(input *in, uint32_t r, uint32_t d, uint32_t t) {
  uint32_t *family = zeros(4 * (LAB_FAMILY_FIELDS + 2 * d));
  const uint32_t forced = 2 * d - least(2 * d, r), lowest = forced > 1 ? forced : 1;
  const lab_key key = input_range(in, LAB_KEY_RUN, lowest < d ? LAB_KEY_TYPE_III : LAB_KEY_TYPE_I);
  family[LAB_FAMILY_KEY] = key;
  family[LAB_FAMILY_WEAKNESS] =
      input_up_to(in, key <= LAB_KEY_TYPE_I ? key : lowest, d - (key == LAB_KEY_TYPE_II));
  if (family[LAB_FAMILY_WEAKNESS] == 0 && d < 255 && input_byte(in) % 2)
    family[LAB_FAMILY_FILTER] = d + 1;

  const lab_near near = input_range(in, LAB_NEAR_NOTHING, LAB_NEAR_TWO);
  const uint32_t word = near == LAB_NEAR_NOTHING ? 0 : near == LAB_NEAR_NEAR_CODEWORD ? d : 2 * d;
  family[LAB_FAMILY_NEAR] = near;
  family[LAB_FAMILY_OVERLAP] = input_range(in, t - least(t, 2 * r - word), least(t, word));
  family[LAB_FAMILY_NOISE] = input_up_to(in, 0, r);
  return family;
}

/* After any moves, an instance is what its positions would load as. */
static void fuzz_moves(input *in, uint32_t r, uint32_t d, uint32_t t, const uint32_t *family) {
  instance moved, loaded;
  instance_begin(&moved, r, d, t, family);
  instance_begin(&loaded, r, d, t, family);
  instance_draw(&moved, input_byte(in), 0);
  for (uint32_t i = 0; i < 8; i++) {
    const uint32_t index = input_range(in, 0, moved.size - 1);
    instance_move(&moved, index, input_range(in, 0, instance_range(&moved, index) - 1));
  }
  instance_load(&loaded, moved.positions);
  REQUIRE(poly_equal(r, moved.syndrome, loaded.syndrome));
  for (uint32_t b = 0; b < 2; b++) {
    REQUIRE(poly_equal(r, moved.error[b], loaded.error[b]));
    REQUIRE(poly_equal(r, moved.key[b], loaded.key[b]) && poly_weight(r, moved.key[b]) == d);
  }
  REQUIRE(memcmp(moved.rotations.bytes, loaded.rotations.bytes, 16 * moved.rotations.stride) == 0);
}

void fuzz_decoding(input *in, uint32_t r) {
  const uint32_t d = input_up_to(in, 1, least(r, 255)), t = input_up_to(in, 1, r);
  const uint32_t steps = input_up_to(in, 1, r > 5000 ? 3 : 12), *family = input_family(in, r, d, t);
  const uint32_t bytes = lab_bytes(r), seed = input_byte(in), trial = input_byte(in);
  const uint32_t u = family[LAB_FAMILY_NOISE];
  fuzz_moves(in, r, d, t, family);

  uint32_t *h = zeros(8 * d), *positions = zeros(4 * t), *noise = zeros(4 * u);
  lab_random_key(r, d, 0, seed, trial, h, family);
  lab_random_positions(r, u, seed, trial, noise);
  for (uint32_t *half = h; half < h + 2 * d; half += d) {
    lab_positions(r, 1, d, half, polynomial_of(r, half, d));
  }
  lab_random_error(r, d, t, family[LAB_FAMILY_NEAR], family[LAB_FAMILY_OVERLAP], seed, trial,
                   positions, h);
  uint8_t *error = zeros(2 * bytes), *syndrome = polynomial_of(r, noise, u);
  for (uint32_t i = 0; i < t; i++) flip_bit(error + positions[i] / r * bytes, positions[i] % r);
  REQUIRE(ones(error, 0, 16 * bytes) == t);
  add_syndrome(r, d, syndrome, error, h);
  REQUIRE(lab_errors_behind(r, d, lab_weight(r, syndrome)) <= r);

  const bool traced = input_byte(in) % 2;
  const uint32_t pause = input_range(in, 1, steps);
  const double *encoded = input_schedule(in, r, d, t, steps);
  uint8_t *latest = zeros(lab_frame_bytes(r)), *notes = zeros(4 * r);
  uint32_t taken = 0;
  for (uint32_t count = pause, call = 0; call < 2; call++, count = steps) {
    taken += lab_decode(r, d, steps, taken, count, seed, trial, traced, latest, notes,
                        zeros(4 * count * LAB_REPORT_FIELDS),
                        zeros(traced * count * lab_frame_bytes(r)), encoded, h, syndrome);
    if (taken < pause) break;
  }
  const uint8_t *estimate = latest + LAB_FRAME_ERROR * bytes;
  add_syndrome(r, d, syndrome, estimate, h);
  REQUIRE(same(r, syndrome, latest + LAB_FRAME_SYNDROME * bytes));

  const bool found = memcmp(estimate, error, 2 * bytes) == 0;
  uint32_t *successes = zeros(4 * (steps + 1));
  REQUIRE(lab_trials(steps, d, seed, trial, 1, 1, successes, zeros(4), encoded, family) == !found);
  REQUIRE(successes[taken] == found);
}
