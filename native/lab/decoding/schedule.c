#include "lab/decoding/schedule.h"

#include <math.h>

#include "core/decoder.h"

schedule schedule_read(const double *program) {
  return (schedule){
      .r = (uint32_t)program[LAB_PROGRAM_R],
      .d = (uint32_t)program[LAB_PROGRAM_D],
      .t = (uint32_t)program[LAB_PROGRAM_T],
      .steps = (uint32_t)program[LAB_PROGRAM_STEPS],
      .stop_weight = (int32_t)program[LAB_PROGRAM_STOP_WEIGHT],
      .rows = program + LAB_PROGRAM_FIELDS,
  };
}

schedule_step schedule_step_at(const schedule *plan, uint32_t index) {
  const double *row = plan->rows + index * LAB_ROW_FIELDS;
  return (schedule_step){
      .kind = (lab_step_kind)row[LAB_ROW_KIND],
      .rule = (lab_rule)row[LAB_ROW_RULE],
      .value = (uint32_t)row[LAB_ROW_VALUE],
      .margin = (uint32_t)row[LAB_ROW_MARGIN],
      .gap = (uint32_t)row[LAB_ROW_GAP],
      .until = (uint32_t)row[LAB_ROW_UNTIL],
      .restart = row[LAB_ROW_RESTART] != 0,
      .slope = row[LAB_ROW_SLOPE],
      .intercept = row[LAB_ROW_INTERCEPT],
      .alpha = row[LAB_ROW_ALPHA],
      .beta = row[LAB_ROW_BETA],
  };
}

/* Each error toggles a check with chance d / r, so 1 - 2 S / r = (1 - 2 d / r)^errors. */
double schedule_errors_behind(uint32_t r, uint32_t d, uint32_t weight) {
  if (2 * weight >= r || 2 * d >= r) return r;
  return fmin(log(1 - 2.0 * weight / r) / log(1 - 2.0 * d / r), r);
}

/* The mean number of errors past the first in an unsatisfied check. A check of w positions holds l
 * of the t errors with a chance in proportion to C(w, l) C(n - w, t - l). */
static double extra_errors_per_check(uint32_t n, uint32_t w, uint32_t t) {
  double chance = 1, odd = 0, extra = 0;
  for (uint32_t l = t > n - w ? t - (n - w) : 0; l <= w && l <= t; l++) {
    if (l % 2 == 1) {
      odd += chance;
      extra += (l - 1) * chance;
    }
    chance *= (double)(w - l) * (t - l) / ((l + 1.0) * (n - w + l + 1 - t));
  }
  return odd > 0 ? extra / odd : 0;
}

/* The least counter, from a majority on, at which a position is more likely wrong than right. The
 * counters of wrong and of right positions are taken as binomial in d, with chances pi1 and pi0. */
static uint32_t binomial_threshold(const schedule *plan, uint32_t weight, uint32_t errors) {
  const uint32_t d = plan->d, n = 2 * plan->r, w = 2 * d;
  const double extra = weight * extra_errors_per_check(n, w, errors);
  const double pi1 = (weight + extra) / ((double)errors * d);
  const double pi0 = ((w - 1.0) * weight - extra) / ((double)(n - errors) * d);
  if (weight == 0 || pi1 >= 1 || pi0 >= 1) return d;
  const double prior = log((double)errors / (n - errors));
  const double unsatisfied = log(pi1 / pi0), satisfied = log((1 - pi1) / (1 - pi0));
  uint32_t counter = d / 2 + 1;
  while (counter < d && prior + counter * unsatisfied + (d - counter) * satisfied < 0) counter++;
  return counter;
}

/* Wrong flips add errors that t - |e| takes away, so after the first step ask the syndrome. */
static uint32_t errors_left(const schedule *plan, schedule_view view) {
  if (view.error_weight == 0) return plan->t;
  const double estimate = ceil(schedule_errors_behind(plan->r, plan->d, view.weight));
  return (uint32_t)fmax(1, fmin(estimate, plan->t));
}

/* The KEM's own threshold, for any line. */
static uint32_t bike_flip_threshold(const schedule *plan, const schedule_step *step, double slope,
                                    double intercept, uint32_t weight, uint32_t first_weight) {
  const params p = {
      .r = plan->r,
      .d = plan->d,
      .v5_2 = true,
      .line = {(uint64_t)rint(slope * 0x1p32), (uint64_t)rint(intercept * 0x1p32)},
      .delta = step->margin,
  };
  const uint32_t iteration = step->value < DECODER_STEPS ? step->value : DECODER_STEPS - 1;
  return decoder_threshold(&p, iteration, weight, first_weight);
}

uint32_t schedule_threshold(const schedule *plan, const schedule_step *step, schedule_view view) {
  const double line = step->slope * view.weight + step->intercept;
  switch (step->rule) {
  case LAB_RULE_FIXED:
    break;
  case LAB_RULE_LINE_DOWN:
    return (uint32_t)fmax(floor(line), step->value);
  case LAB_RULE_LINE_UP:
    return (uint32_t)fmax(ceil(line), step->value);
  case LAB_RULE_MAXIMUM:
    return view.highest_counter > step->margin ? view.highest_counter - step->margin : 1;
  case LAB_RULE_BINOMIAL:
    return binomial_threshold(plan, view.weight, errors_left(plan, view));
  case LAB_RULE_COUNTDOWN:
    return binomial_threshold(plan, view.weight,
                              plan->t > view.error_weight ? plan->t - view.error_weight : 1);
  case LAB_RULE_BIKE_FLIP:
    return bike_flip_threshold(plan, step, step->slope, step->intercept, view.weight,
                               view.first_weight);
  case LAB_RULE_BIKE_FLIP_BINOMIAL:
    /* The line f(x) = x passes the two binomial thresholds through as f(S) and f(S0). */
    return bike_flip_threshold(plan, step, 1, 0,
                               binomial_threshold(plan, view.weight, errors_left(plan, view)),
                               binomial_threshold(plan, view.first_weight, plan->t));
  }
  return step->value;
}
