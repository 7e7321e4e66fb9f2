/* A decoder as data: a list of steps, each with a rule for its threshold.
 *
 * bindings/lab/decoding/schedule.ts encodes it as one array of doubles: the LAB_SCHEDULE
 * fields, then the LAB_ROW fields of each step. Below, S is the syndrome's weight before a step. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  /* All at once, with the same values and meanings as decoder_step_kind. */
  LAB_STEP_FLIP,
  LAB_STEP_MARK,
  LAB_STEP_BLACK,
  LAB_STEP_GRAY,
  LAB_STEP_BACKFLIP, /* flip all at once, then undo the earlier flips whose time is up */
  LAB_STEP_PICK,     /* flip just one, at random, of those that LAB_STEP_FLIP would */
  /* One position at a time, each seeing the flips before it. */
  LAB_STEP_SWEEP,          /* all of block 0, then all of block 1 */
  LAB_STEP_PAIRED_SWEEP,   /* position j of both blocks together */
  LAB_STEP_REVISIT_MARKED, /* black and gray ones, highest first, while S exceeds `until` */
  LAB_STEP_REVISIT_ERROR,  /* the ones of the estimate */
  LAB_STEP_RANDOM,         /* random positions of random unsatisfied checks, until one flips */
} lab_step_kind;

typedef enum {
  LAB_RULE_FIXED,     /* value */
  LAB_RULE_LINE_DOWN, /* slope S + intercept, rounded down, and at least value */
  LAB_RULE_LINE_UP,   /* the same, rounded up */
  LAB_RULE_MAXIMUM,   /* the highest counter less the margin, and at least 1 */
  LAB_RULE_EXACT,     /* likelihood, for t errors throughout, and at least value */
  LAB_RULE_BINOMIAL,  /* likelihood, for the errors that S suggests are left */
  LAB_RULE_COUNTDOWN, /* likelihood, for t errors less the weight of the estimate */
  LAB_RULE_BIKE_FLIP, /* iteration `value`, from 0, of BIKE-Flip with this line and margin */
  LAB_RULE_BIKE_FLIP_BINOMIAL, /* the same with LAB_RULE_BINOMIAL in place of the line */
  LAB_RULE_BIKE_FLIP_EXACT,    /* the same with LAB_RULE_EXACT, and no minimum */
} lab_rule;

enum {
  LAB_SCHEDULE_R,
  LAB_SCHEDULE_D,           /* up to 255 */
  LAB_SCHEDULE_T,           /* the errors that thresholds assume: 1 to r */
  LAB_SCHEDULE_STOP_WEIGHT, /* decoding ends once S is at most this; -1 runs every step */
  LAB_SCHEDULE_STEPS,
  LAB_SCHEDULE_FIELDS,
};

enum {
  LAB_ROW_KIND,
  LAB_ROW_RULE,
  LAB_ROW_VALUE,
  LAB_ROW_SLOPE,
  LAB_ROW_INTERCEPT,
  LAB_ROW_MARGIN,
  LAB_ROW_GAP,
  LAB_ROW_RESTART, /* 1 to drop the estimate and go back to the first syndrome */
  LAB_ROW_UNTIL,
  LAB_ROW_ALPHA, /* a Backflip flip lives for alpha + beta (counter - threshold) steps */
  LAB_ROW_BETA,
  LAB_ROW_FIELDS,
};

typedef struct {
  lab_step_kind kind;
  lab_rule rule;
  uint32_t value, margin, gap, until;
  bool restart;
  double slope, intercept, alpha, beta;
} schedule_step;

typedef struct {
  uint32_t r, d, t, steps;
  int32_t stop_weight;
  const schedule_step *step;
  uint32_t kinds, rules; /* bit k is set if any step has kind k, or rule k */
} schedule;

/* In new scratch memory. */
schedule schedule_read(const double *encoded);
