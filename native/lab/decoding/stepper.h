/* Runs any schedule, one step at a time, on the KEM's decoder state. */
#pragma once

#include "core/decoder.h"
#include "lab/decoding/fast_counters.h"
#include "lab/decoding/schedule.h"
#include "lab/ring/random.h"

/* Arrays of 2r have an entry for each error position. */
typedef struct {
  const schedule *plan;
  const uint32_t *h[2];
  const vec *first_syndrome;
  random_stream random; /* each step branches from it by its index */
  decoder_state core;   /* `flipped` is what the latest step changed in the estimate */
  const tally *tally;   /* if not NULL, it does the work of the counters and spectra of `core` */
  uint8_t *lifetimes;   /* 2r: the Backflip steps that each flip has left */
  uint8_t *marks;       /* 2r: the counter that made a position black or gray */
  uint32_t index;       /* of the next step */
  bool revisits;        /* whether any step reads the marks */
} decoding;

/* What a step saw. */
typedef struct {
  uint32_t threshold, weight;
} decoding_report;

/* Starts from a zero estimate, in new scratch memory. h lists h0 and then h1. The plan, h and the
 * syndrome must outlive the state. With a tally of this key, the steps are the same but faster. */
void decoding_begin(decoding *state, const schedule *plan, const uint32_t *h, const vec *syndrome,
                    random_stream random, const tally *tally);

/* Takes the next step. Returns false once decoding is over: the schedule has run out, the syndrome
 * is down to the stop weight, or a random step found nothing to flip. */
bool decoding_step(decoding *state, decoding_report *report);

uint32_t decoding_error_weight(const decoding *state);
