/* A decoder and a family of instances for the lab's fuzzer, within what bindings/lab allows. */
#pragma once

#include "fuzz/code.h"

enum { MAX_SETTING = 65535, FILTER_PATIENCE = 20 };

typedef struct {
  uint32_t r, d, t, u, steps;
  uint32_t size; /* the positions of an instance */
  uint64_t seed;
  double *decoder;
  uint32_t *family;
} experiment;

static inline uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static inline double *input_schedule(input *in, const experiment *x) {
  double *encoded = zeros(8 * (LAB_SCHEDULE_FIELDS + x->steps * LAB_ROW_FIELDS));
  encoded[LAB_SCHEDULE_R] = x->r;
  encoded[LAB_SCHEDULE_D] = x->d;
  encoded[LAB_SCHEDULE_T] = x->t;
  encoded[LAB_SCHEDULE_STOP_WEIGHT] = input_up_to(in, 0, x->r + 1) - 1.0;
  encoded[LAB_SCHEDULE_STEPS] = x->steps;
  for (uint32_t i = 0; i < x->steps; i++) {
    double *row = encoded + LAB_SCHEDULE_FIELDS + i * LAB_ROW_FIELDS;
    const uint32_t rule = input_range(in, 0, LAB_RULE_BIKE_FLIP_EXACT);
    row[LAB_ROW_KIND] = input_range(in, 0, LAB_STEP_RANDOM);
    row[LAB_ROW_RULE] = rule;
    row[LAB_ROW_VALUE] = input_up_to(in, rule <= LAB_RULE_LINE_UP, MAX_SETTING);
    if (input_byte(in) > 224) row[LAB_ROW_VALUE] = lab_majority(x->d);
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

/* Keys that are ordinary, filtered or fixed. A filter that too few keys pass is dropped. */
static inline void input_plain_keys(input *in, const experiment *x) {
  enum { ORDINARY, FILTERED, FIXED };
  const uint32_t kind = input_range(in, ORDINARY, FIXED), r = x->r, d = x->d;
  uint32_t *family = x->family, *h = zeros(8 * d);
  if (kind == FILTERED) family[LAB_FAMILY_FILTER] = input_up_to(in, 2, 255);
  if (!lab_random_key(r, d, FILTER_PATIENCE, x->seed, 0, h, family)) family[LAB_FAMILY_FILTER] = 0;
  if (kind != FIXED) return;
  family[LAB_FAMILY_KEY] = LAB_KEY_FIXED;
  for (uint32_t b = 0; b < 2; b++) {
    lab_positions(r, 1, d, family + LAB_FAMILY_FIELDS + b * d, polynomial_of(r, h + b * d, d));
  }
}

static inline void input_weak_keys(input *in, const experiment *x) {
  const lab_key type = input_range(in, LAB_KEY_RUN, LAB_KEY_TYPE_III);
  const uint32_t forced = type >= LAB_KEY_TYPE_II && 2 * x->d > x->r ? 2 * x->d - x->r : 1;
  const uint32_t most = x->d - (type == LAB_KEY_TYPE_II);
  if (forced > most) return;
  x->family[LAB_FAMILY_KEY] = type;
  x->family[LAB_FAMILY_WEAKNESS] = input_up_to(in, forced, most);
}

static inline void input_chosen_errors(input *in, const experiment *x) {
  const lab_near near = input_range(in, LAB_NEAR_NOTHING, LAB_NEAR_TWO);
  const uint32_t word = near == LAB_NEAR_NOTHING         ? 0
                        : near == LAB_NEAR_NEAR_CODEWORD ? x->d
                                                         : 2 * x->d;
  x->family[LAB_FAMILY_NEAR] = near;
  x->family[LAB_FAMILY_OVERLAP] =
      input_range(in, x->t - least(x->t, 2 * x->r - word), least(x->t, word));
}

/* Splitting takes only plain families, which have neither weak keys nor chosen errors. */
static inline experiment input_experiment(input *in, uint32_t r, bool plain) {
  experiment x = {.r = r, .seed = input_byte(in)};
  x.d = input_up_to(in, 1, least(r, 255));
  x.t = input_up_to(in, 1, r);
  x.u = input_byte(in) % 2 ? input_up_to(in, 0, r) : 0;
  x.steps = input_up_to(in, 1, r > 5000 ? 3 : 8);
  x.size = 2 * x.d + x.t + x.u;
  x.family = zeros(4 * (LAB_FAMILY_FIELDS + 2 * x.d));
  x.family[LAB_FAMILY_NOISE] = x.u;
  (plain || input_byte(in) % 2 ? input_plain_keys : input_weak_keys)(in, &x);
  if (!plain) input_chosen_errors(in, &x);
  x.decoder = input_schedule(in, &x);
  return x;
}
