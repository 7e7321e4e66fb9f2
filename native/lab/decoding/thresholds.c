#include "lab/decoding/thresholds.h"

#include <math.h>

#include "base/scratch.h"
#include "core/decoder.h"
#include "lab/ring/sparse.h"

thresholds thresholds_new(const schedule *s) {
  const uint32_t weights = s->r + 1;
  uint16_t *tables = scratch_take_zeroed(3 * weights * sizeof *tables);
  return (thresholds){s, tables, {tables + weights, tables + 2 * weights}};
}

/* Each error toggles a check with chance d / r, so 1 - 2 S / r = (1 - 2 d / r)^errors. */
double thresholds_errors_behind(uint32_t r, uint32_t d, uint32_t weight) {
  if (2 * weight >= r || 2 * d >= r) return r;
  return fmin(log(1 - 2.0 * weight / r) / log(1 - 2.0 * d / r), r);
}

/* Sums over l, the errors in one check, each in proportion to its chance C(w, l) C(n - w, t - l).
 */
typedef struct {
  double all, odd;
  double extra; /* over odd l, times l - 1: the errors past the first in an unsatisfied check */
} check_sums;

static check_sums sum_over_checks(uint32_t n, uint32_t w, uint32_t t) {
  check_sums sums = {0};
  double chance = 1;
  for (uint32_t l = t > n - w ? t - (n - w) : 0; l <= w && l <= t; l++) {
    sums.all += chance;
    if (l % 2 == 1) {
      sums.odd += chance;
      sums.extra += (l - 1) * chance;
    }
    chance *= (double)(w - l) * (t - l) / ((l + 1.0) * (n - w + l + 1 - t));
  }
  return sums;
}

static double power(double x, uint32_t k) {
  double product = 1;
  for (; k > 0; k /= 2, x *= x) product *= k % 2 ? x : 1;
  return product;
}

/* The least counter at which a position is more likely wrong than right, or d + 1, as Arpin,
 * Billingsley, Hast, Lau, Perlner and Robinson compute it. The counters of wrong and of right
 * positions are taken as binomial in d, with chances p1 and p0. Those can leave [0, 1] at extreme
 * weights, so there are no logarithms here. */
static uint32_t exact_threshold(const thresholds *known, uint32_t weight) {
  if (known->exact[weight]) return known->exact[weight];
  const schedule *s = known->schedule;
  const uint32_t d = s->d, t = s->t, n = 2 * s->r, w = 2 * d;
  const check_sums sums = sum_over_checks(n, w, t);
  const double extra = s->r * sums.extra / sums.all;
  const double p1 = (weight + extra) / ((double)t * d);
  const double p0 = ((double)w * weight - extra) / ((double)(n - t) * d);
  uint32_t counter = 1;
  for (; counter <= d; counter++) {
    const double wrong = t * power(p1, counter) * power(1 - p1, d - counter);
    if (wrong >= (n - t) * power(p0, counter) * power(1 - p0, d - counter)) break;
  }
  return known->exact[weight] = (uint16_t)counter;
}

/* The same idea for any number of errors, from a majority up to d. Here the extra errors are in
 * proportion to the unsatisfied checks that there are, and not to those expected of t errors. */
static uint32_t binomial_threshold(const schedule *s, uint32_t weight, uint32_t errors) {
  const uint32_t d = s->d, n = 2 * s->r, w = 2 * d;
  const check_sums sums = sum_over_checks(n, w, errors);
  const double extra = weight * (sums.odd > 0 ? sums.extra / sums.odd : 0);
  const double p1 = (weight + extra) / ((double)errors * d);
  const double p0 = ((w - 1.0) * weight - extra) / ((double)(n - errors) * d);
  if (weight == 0 || p1 >= 1 || p0 >= 1) return d;
  const double prior = log((double)errors / (n - errors));
  const double unsatisfied = log(p1 / p0), satisfied = log((1 - p1) / (1 - p0));
  uint32_t counter = decoder_majority(d);
  while (counter < d && prior + counter * unsatisfied + (d - counter) * satisfied < 0) counter++;
  return counter;
}

/* Wrong flips add errors that t - |e| takes away, so once any flip stands, ask the syndrome. */
static uint32_t estimated_threshold(const thresholds *known, uint32_t weight, bool flipped) {
  uint16_t *answer = &known->binomial[flipped][weight];
  if (*answer) return *answer;
  const schedule *s = known->schedule;
  const double errors = flipped ? ceil(thresholds_errors_behind(s->r, s->d, weight)) : s->t;
  return *answer = (uint16_t)binomial_threshold(s, weight, (uint32_t)fmax(1, fmin(errors, s->t)));
}

/* The KEM's own BIKE-Flip, for any line. */
static uint32_t eased(const schedule *s, const schedule_step *step, double slope, double intercept,
                      uint32_t weight, uint32_t first_weight) {
  const threshold_line line = {(uint64_t)rint(slope * 0x1p32), (uint64_t)rint(intercept * 0x1p32)};
  return decoder_eased_threshold(line, s->d, step->margin, step->value, weight, first_weight);
}

static uint32_t at_least(uint32_t a, uint32_t b) { return a > b ? a : b; }

uint32_t thresholds_for(const thresholds *known, const schedule_step *step,
                        const thresholds_view *view) {
  const schedule *s = known->schedule;
  const uint32_t weight = view->weight, first_weight = view->first_weight;
  const bool binomial = step->rule == LAB_RULE_BINOMIAL || step->rule == LAB_RULE_COUNTDOWN ||
                        step->rule == LAB_RULE_BIKE_FLIP_BINOMIAL;
  const uint32_t flips = binomial ? sparse_pair_weight(s->r, view->estimate) : 0;
  switch (step->rule) {
  case LAB_RULE_FIXED:
    break;
  case LAB_RULE_LINE_DOWN:
    return at_least((uint32_t)(step->slope * weight + step->intercept), step->value);
  case LAB_RULE_LINE_UP:
    return at_least((uint32_t)ceil(step->slope * weight + step->intercept), step->value);
  case LAB_RULE_MAXIMUM:
    return view->highest_counter > step->margin ? view->highest_counter - step->margin : 1;
  case LAB_RULE_EXACT:
    return at_least(exact_threshold(known, weight), step->value);
  case LAB_RULE_BINOMIAL:
    return estimated_threshold(known, weight, flips > 0);
  case LAB_RULE_COUNTDOWN:
    return binomial_threshold(s, weight, s->t > flips ? s->t - flips : 1);
  case LAB_RULE_BIKE_FLIP:
    return eased(s, step, step->slope, step->intercept, weight, first_weight);
  /* The line f(x) = x passes two thresholds through as f(S) and f(S0). */
  case LAB_RULE_BIKE_FLIP_BINOMIAL:
    return eased(s, step, 1, 0, estimated_threshold(known, weight, flips > 0),
                 estimated_threshold(known, first_weight, false));
  case LAB_RULE_BIKE_FLIP_EXACT:
    return eased(s, step, 1, 0, exact_threshold(known, weight),
                 exact_threshold(known, first_weight));
  }
  return step->value;
}
