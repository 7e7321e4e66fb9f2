/* The two sides of the seam in stepper.h. */
#include "base/scratch.h"
#include "lab/decoding/serial.h"
#include "lab/decoding/stepper.h"
#include "lab/ring/sparse.h"

static void begin(decoding *run, const schedule *s, const counting *way, const uint32_t *h,
                  const vec *syndrome) {
  *run = (decoding){
      .schedule = s,
      .counting = way,
      .h = h,
      .first_syndrome = syndrome,
      .thresholds = thresholds_new(s),
      .lifetimes = scratch_take_zeroed(2 * s->r),
      .marks = scratch_take_zeroed(2 * s->r),
      .list = scratch_take((2 * s->r + SPARSE_SLACK) * sizeof *run->list),
      .bytes = byte_counters_new(s->r, s->d, h),
  };
  if (s->rules & 1 << LAB_RULE_MAXIMUM) run->for_highest = cover_new(s->r, s->d);
  if (s->kinds & 1 << LAB_STEP_RANDOM) {
    run->for_random = cover_new(s->r, s->d);
    run->byte_ones = serial_list_byte_ones();
  }
}

static void start_constant_time(decoding *run) { (void)run; /* its key never changes */ }

static void reach_constant_time(decoding *run, vec *const out[2], uint32_t threshold,
                                vec *const among[2]) {
  (void)among;
  if (!run->counted) decoder_count(&run->core);
  run->counted = true;
  decoder_reach(&run->core, out, threshold);
}

static bool update_constant_time(decoding *run) {
  decoder_update(&run->core);
  return true;
}

void decoding_begin(decoding *run, const schedule *s, const uint32_t *h, const vec *syndrome) {
  static const counting way = {start_constant_time, reach_constant_time, update_constant_time};
  begin(run, s, &way, h, syndrome);
  decoder_begin(s->r, s->d, &run->core, h, h + s->d);
}

static void start_fast(decoding *run) {
  const schedule *s = run->schedule;
  const instance *x = run->instance;
  if (run->h == run->own_h) {
    for (uint32_t b = 0; b < 2; b++) sparse_list(s->r, run->own_h + b * s->d, x->key[b], 0);
  }
  sliced_counters_set_key(&run->sliced, run->h);
}

/* Counting a position alone takes about a third as long as counting 128 in both blocks. */
static bool are_few(uint32_t r, vec *const among[2]) {
  return sparse_pair_weight(r, among) + 8 < 3 * bits_vectors(r);
}

static void reach_fast(decoding *run, vec *const out[2], uint32_t threshold, vec *const among[2]) {
  const uint32_t r = run->core.r;
  if (!run->counted && among && are_few(r, among)) {
    const uint32_t count = sparse_list_pair(r, run->list, among);
    for (uint32_t b = 0; b < 2; b++) sparse_clear(r, out[b]);
    for (uint32_t i = 0; i < count; i++) {
      const uint32_t position = run->list[i], j = sparse_wrap(r, position);
      const uint32_t due = byte_counters_one(decoding_bytes(run), position) >= threshold;
      ((uint8_t *)out[position >= r])[j / 8] |= (uint8_t)(due << j % 8);
    }
    return;
  }
  if (!run->counted) sliced_counters_count(&run->sliced, run->core.syndrome);
  run->counted = true;
  sliced_counters_reach(&run->sliced, out, threshold);
}

static bool update_fast(decoding *run) {
  const uint32_t count = sparse_list_pair(run->core.r, run->list, run->core.flipped);
  if (count > 0)
    shifted_add_syndrome(&run->instance->rotations, run->core.syndrome, run->list, count);
  return count > 0;
}

void decoding_begin_fast(decoding *run, const schedule *s, const instance *x) {
  static const counting way = {start_fast, reach_fast, update_fast};
  const bool sorts = s->kinds & 1 << LAB_STEP_RANDOM; /* they pick a one of the key by its rank */
  uint32_t *own_h = scratch_take(2 * s->d * sizeof *own_h);
  begin(run, s, &way, sorts ? own_h : x->positions, x->syndrome);
  decoder_begin_polynomials(s->r, &run->core);
  run->instance = x;
  run->sliced = sliced_counters_new(s->r, s->d);
  run->own_h = own_h;
}
