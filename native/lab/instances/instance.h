/* A key, an error and their syndrome, kept ready for the fast decoder and cheap to change. */
#pragma once

#include "lab/instances/generate.h"
#include "lab/ring/shifted.h"

typedef struct {
  uint32_t r, d, t, u;
  const uint32_t *family;
  /* The whole instance, unsorted: d positions of h0, d of h1, t of the error and u of the noise.
   * The other fields follow from these. */
  uint32_t size, *positions;
  vec *key[2], *error[2];
  shifted rotations; /* of h0 and h1 */
  vec *syndrome;     /* e0 h0 + e1 h1 + noise */
} instance;

/* Makes room in new scratch memory. The family (generate.h) must outlive the instance. */
void instance_begin(instance *x, uint32_t r, uint32_t d, uint32_t t, const uint32_t *family);

/* Becomes what lab_random_key, lab_random_error and lab_random_positions draw for this trial. */
void instance_draw(instance *x, uint64_t seed, uint64_t trial);

/* Becomes the instance whose `positions` these were. */
void instance_load(instance *x, const uint32_t *positions);

/* What entry `index` of `positions` must stay below: 2r in the error, and r elsewhere. */
uint32_t instance_range(const instance *x, uint32_t index);

/* Replaces one entry of `positions`, and is undone by putting the old one back. Returns false, with
 * nothing changed, if the position is taken, the key is fixed, or it would fail the filter. It does
 * not keep a weak key weak, nor an error near its word. */
bool instance_move(instance *x, uint32_t index, uint32_t position);
