#include "lab/decoding/stepper.h"

#include "lab/decoding/serial.h"
#include "lab/ring/sparse.h"

_Static_assert((int)LAB_STEP_FLIP == DECODER_FLIP && (int)LAB_STEP_MARK == DECODER_MARK &&
                   (int)LAB_STEP_BLACK == DECODER_BLACK && (int)LAB_STEP_GRAY == DECODER_GRAY,
               "the parallel steps are the KEM's");

static const uint32_t LONGEST_LIFETIME = 5;

void decoding_syndrome_changed(decoding *run) {
  run->weight = poly_weight(run->core.r, run->core.syndrome);
  run->counted = run->unpacked = false;
}

const byte_counters *decoding_bytes(decoding *run) {
  if (!run->unpacked) byte_counters_see(&run->bytes, run->core.syndrome);
  run->unpacked = true;
  return &run->bytes;
}

static void restart(decoding *run) {
  const decoder_state *core = &run->core;
  const uint32_t r = core->r;
  for (uint32_t b = 0; b < 2; b++) {
    sparse_clear(r, core->error[b]);
    sparse_clear(r, core->black[b]);
    sparse_clear(r, core->gray[b]);
  }
  if (run->schedule->kinds & 1 << LAB_STEP_BACKFLIP) memset(run->lifetimes, 0, 2 * r);
  sparse_copy(r, core->syndrome, run->first_syndrome);
  decoding_syndrome_changed(run);
}

void decoding_start(decoding *run, random_stream random) {
  run->counting->start(run);
  if (run->schedule->rules & 1 << LAB_RULE_MAXIMUM) cover_start(&run->for_highest, run->h);
  if (run->schedule->kinds & 1 << LAB_STEP_RANDOM) cover_start(&run->for_random, run->h);
  restart(run);
  run->random = random;
  run->index = 0;
  run->first_weight = run->weight;
}

uint32_t decoding_errors_left(const decoding *run) {
  uint32_t left = 0;
  for (uint32_t b = 0; b < 2; b++) {
    const vec *estimate = run->core.error[b], *error = run->instance->error[b];
    for (uint32_t i = 0; 64 * i < run->core.r; i++) {
      left += (uint32_t)__builtin_popcountll(bits_word(estimate, i) ^ bits_word(error, i));
    }
  }
  return left;
}

/* Writes the counter of each position in a set to its entry of `counters`. */
static void note_counters(decoding *run, uint8_t *counters, vec *const set[2]) {
  const uint32_t count = sparse_list_pair(run->core.r, run->list, set);
  for (uint32_t i = 0; i < count; i++) {
    counters[run->list[i]] = (uint8_t)byte_counters_one(decoding_bytes(run), run->list[i]);
  }
}

/* After the flips of a Backflip step, whose counters stand in for their lifetimes: each new flip
 * gets a lifetime that grows with its lead over the threshold, and the older ones age. Nothing
 * expires once the syndrome is decoded. */
static void age_flips(decoding *run, const schedule_step *step) {
  const uint32_t r = run->core.r;
  const bool decoded = run->weight == 0 || (int32_t)run->weight <= run->schedule->stop_weight;
  uint8_t *lifetimes = run->lifetimes;
  const uint32_t *list = run->list;
  for (uint32_t i = sparse_list_pair(r, run->list, run->core.flipped); i-- > 0;) {
    const double wanted = step->alpha + step->beta * (lifetimes[list[i]] - run->threshold);
    const uint32_t lifetime = wanted < LONGEST_LIFETIME ? (uint32_t)wanted : LONGEST_LIFETIME;
    const bool stands = sparse_get_pair(r, run->core.error, list[i]);
    lifetimes[list[i]] = (uint8_t)(stands ? lifetime + (lifetime == 0) : 0);
  }
  if (decoded) return;
  for (uint32_t i = sparse_list_pair(r, run->list, run->core.error); i-- > 0;) {
    if (lifetimes[list[i]] == 0 || sparse_get_pair(r, run->core.flipped, list[i])) continue;
    if (--lifetimes[list[i]] == 0) serial_flip(run, list[i]);
  }
}

/* Leaves just one position in `flipped`, if it has any. */
static void pick_one(const decoding *run) {
  const uint32_t r = run->core.r, count = sparse_list_pair(r, run->list, run->core.flipped);
  random_stream stream = random_branch(run->random, run->index);
  const uint32_t picked = random_below(&stream, count);
  for (uint32_t i = 0; i < count; i++) {
    if (i != picked) sparse_toggle_pair(r, run->core.flipped, run->list[i]);
  }
}

static bool searches(const decoding *run, const schedule_step *step) {
  return step->rule == LAB_RULE_MAXIMUM && run->weight > 0;
}

/* Sets `flipped` to the positions that reach the step's threshold, or at least those it may flip.
 */
static void reach(decoding *run, const schedule_step *step) {
  const decoder_state *core = &run->core;
  if (searches(run, step) && cover_reach(&run->for_highest, core->flipped, run->threshold)) return;
  vec *const *among = NULL;
  if (step->kind == LAB_STEP_BLACK) among = core->black;
  if (step->kind == LAB_STEP_GRAY) among = core->gray;
  run->counting->reach(run, core->flipped, run->threshold, among);
}

static void step_in_parallel(decoding *run, const schedule_step *step) {
  const decoder_state *core = &run->core;
  const uint32_t threshold = run->threshold;
  reach(run, step);
  if (step->kind == LAB_STEP_MARK) {
    run->counting->reach(run, core->gray, threshold > step->gap ? threshold - step->gap : 0, NULL);
    /* Until decoder_flip, `gray` has the black positions too. */
    if (run->schedule->kinds & 1 << LAB_STEP_REVISIT_MARKED)
      note_counters(run, run->marks, core->gray);
  }
  if (step->kind == LAB_STEP_BACKFLIP) note_counters(run, run->lifetimes, core->flipped);
  if (step->kind == LAB_STEP_PICK) pick_one(run);
  decoder_flip(core, step->kind <= LAB_STEP_GRAY ? (decoder_step_kind)step->kind : DECODER_FLIP);
  if (run->counting->update(run)) decoding_syndrome_changed(run);
  if (step->kind == LAB_STEP_BACKFLIP) age_flips(run, step);
}

bool decoding_step(decoding *run) {
  const schedule *s = run->schedule;
  if (run->index == s->steps || (int32_t)run->weight <= s->stop_weight) return false;
  const schedule_step *step = &s->step[run->index];
  if (step->restart && run->weight == 0) return false;
  if (step->restart) restart(run);

  thresholds_view view = {run->weight, run->first_weight, run->core.error, 0};
  if (searches(run, step)) {
    view.highest_counter =
        cover_highest(&run->for_highest, decoding_bytes(run), run->core.syndrome);
  }
  run->threshold = thresholds_for(&run->thresholds, step, &view);

  if (step->kind < LAB_STEP_SWEEP)
    step_in_parallel(run, step);
  else if (!serial_step(run, step))
    return false;
  run->index++;
  return true;
}
