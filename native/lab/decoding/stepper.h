/* Runs any schedule, one step at a time, on the KEM's decoder state. */
#pragma once

#include "core/decoder.h"
#include "lab/decoding/byte_counters.h"
#include "lab/decoding/cover.h"
#include "lab/decoding/sliced_counters.h"
#include "lab/decoding/thresholds.h"
#include "lab/instances/instance.h"
#include "lab/ring/random.h"

typedef struct decoding decoding;

/* The seam between the KEM's constant-time counters and the fast ones (counting.c). The steps are
 * the same on both. */
typedef struct {
  /* Takes in the key, which may have changed since the last decoding. */
  void (*start)(decoding *run);
  /* Sets `out` to the positions whose counter reaches the threshold. Unless `among` is NULL, it may
   * leave out those that are not among these. */
  void (*reach)(decoding *run, vec *const out[2], uint32_t threshold, vec *const among[2]);
  /* Brings the syndrome up to date with `flipped`. Returns false if it is sure to be unchanged. */
  bool (*update)(decoding *run);
} counting;

/* Arrays of 2r have an entry for each error position. */
struct decoding {
  const schedule *schedule;
  const counting *counting;
  const uint32_t *h; /* h0 and then h1 */
  const vec *first_syndrome;
  thresholds thresholds;

  random_stream random;          /* each step branches from it by its index */
  decoder_state core;            /* `flipped` is what the latest step changed in the estimate */
  uint32_t index;                /* of the next step, and so the number taken */
  uint32_t threshold;            /* of the latest step */
  uint32_t weight, first_weight; /* of the syndrome */
  uint8_t *lifetimes;            /* 2r: the Backflip steps that each flip has left */
  uint8_t *marks;                /* 2r: the counter that made a position black or gray */
  uint32_t *list;                /* room for sparse_list_pair */

  byte_counters bytes;
  cover for_highest;         /* if any step has LAB_RULE_MAXIMUM */
  cover for_random;          /* if any step is random */
  const uint16_t *byte_ones; /* likewise; see serial.h */
  bool counted, unpacked; /* whether the seam's counters, and `bytes`, have the present syndrome */

  /* For the fast counters alone. */
  const instance *instance;
  sliced_counters sliced;
  uint32_t *own_h; /* room for the key in rising order */
};

/* Prepares, in new scratch memory, to decode a syndrome on the KEM's counters. Each half of h must
 * rise. The arguments must outlive the decoding. */
void decoding_begin(decoding *run, const schedule *s, const uint32_t *h, const vec *syndrome);

/* Prepares to decode an instance on the fast counters, as often as it changes. */
void decoding_begin_fast(decoding *run, const schedule *s, const instance *x);

/* Goes to the first step, with a zero estimate. */
void decoding_start(decoding *run, random_stream random);

/* Takes the next step. Returns false once decoding is over: the schedule has run out, the syndrome
 * is down to the stop weight, or a random step found nothing to flip. */
bool decoding_step(decoding *run);

/* The positions at which the estimate and the instance's error differ. */
uint32_t decoding_errors_left(const decoding *run);

/* For a caller that has set the syndrome itself. */
void decoding_syndrome_changed(decoding *run);

/* The byte counters of the present syndrome. */
const byte_counters *decoding_bytes(decoding *run);
