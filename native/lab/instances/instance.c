#include "lab/instances/instance.h"

#include "base/scratch.h"
#include "lab/instances/filter.h"
#include "lab/ring/sparse.h"

void instance_begin(instance *x, uint32_t r, uint32_t d, uint32_t t, const uint32_t *family) {
  const uint32_t u = family[LAB_FAMILY_NOISE], size = 2 * d + t + u;
  *x = (instance){.r = r, .d = d, .t = t, .u = u, .family = family, .size = size};
  x->positions = scratch_take(size * sizeof *x->positions);
  for (uint32_t b = 0; b < 2; b++) x->key[b] = poly_new(r), x->error[b] = poly_new(r);
  x->rotations = shifted_new(r, 2);
  x->syndrome = poly_new(r);
}

static void set_key(const instance *x) {
  const uint32_t d = x->d, *h = x->positions;
  vec *h0 = x->key[0], *h1 = x->key[1];
  sparse_clear(x->r, h0), sparse_clear(x->r, h1);
  for (uint32_t i = 0; i < d; i++) sparse_toggle(h0, h[i]), sparse_toggle(h1, h[d + i]);
}

/* Works out the rest from `positions` and `key`. */
static void set_syndrome(const instance *x) {
  const uint32_t *error = x->positions + 2 * x->d, *noise = error + x->t;
  for (uint32_t b = 0; b < 2; b++) {
    shifted_set(&x->rotations, b, x->key[b]);
    sparse_clear(x->r, x->error[b]);
  }
  sparse_clear(x->r, x->syndrome);
  for (uint32_t i = 0; i < x->t; i++) sparse_toggle_pair(x->r, x->error, error[i]);
  for (uint32_t i = 0; i < x->u; i++) sparse_toggle(x->syndrome, noise[i]);
  shifted_add_syndrome(&x->rotations, x->syndrome, error, x->t);
}

void instance_draw(instance *x, uint64_t seed, uint64_t trial) {
  const uint32_t r = x->r, d = x->d, t = x->t;
  uint32_t *h = x->positions, *error = h + 2 * d;
  lab_random_key(r, d, 0, seed, trial, h, x->family);
  set_key(x);
  if (x->family[LAB_FAMILY_NEAR] != LAB_NEAR_NOTHING) {
    for (uint32_t b = 0; b < 2; b++) sparse_list(r, h + b * d, x->key[b], 0);
  }
  lab_random_error(r, d, t, (lab_near)x->family[LAB_FAMILY_NEAR], x->family[LAB_FAMILY_OVERLAP],
                   seed, trial, error, h);
  if (x->u > 0) lab_random_positions(r, x->u, seed, trial, error + t);
  set_syndrome(x);
}

void instance_load(instance *x, const uint32_t *positions) {
  memmove(x->positions, positions, x->size * sizeof *positions);
  set_key(x);
  set_syndrome(x);
}

uint32_t instance_range(const instance *x, uint32_t index) {
  return index >= 2 * x->d && index < 2 * x->d + x->t ? 2 * x->r : x->r;
}

/* A one of the key meets each error of its block in one check. */
static void toggle_key(const instance *x, uint32_t block, uint32_t position) {
  const uint32_t r = x->r, *error = x->positions + 2 * x->d;
  sparse_toggle(x->key[block], position);
  shifted_toggle(&x->rotations, block, position);
  for (uint32_t i = 0; i < x->t; i++) {
    const uint32_t check = sparse_wrap(r, sparse_wrap(r, error[i]) + position);
    ((uint8_t *)x->syndrome)[check / 8] ^= (uint8_t)(((error[i] >= r) == block) << check % 8);
  }
}

static bool move_key(const instance *x, uint32_t index, uint32_t position) {
  const uint32_t block = index >= x->d, old = x->positions[index];
  const uint32_t filter = x->family[LAB_FAMILY_FILTER];
  if (x->family[LAB_FAMILY_KEY] == LAB_KEY_FIXED || sparse_get(x->key[block], position))
    return false;
  x->positions[index] = position;
  if (filter && !(filter_passes_block(x->r, x->d, filter, x->positions + block * x->d) &&
                  filter_passes_between(x->r, x->d, filter, x->positions))) {
    x->positions[index] = old;
    return false;
  }
  toggle_key(x, block, old);
  toggle_key(x, block, position);
  return true;
}

bool instance_move(instance *x, uint32_t index, uint32_t position) {
  if (index < 2 * x->d) return move_key(x, index, position);
  const uint32_t first_noise = 2 * x->d + x->t, both[2] = {x->positions[index], position};
  if (index < first_noise) {
    if (sparse_get_pair(x->r, x->error, position)) return false;
    for (uint32_t i = 0; i < 2; i++) sparse_toggle_pair(x->r, x->error, both[i]);
    shifted_add_syndrome(&x->rotations, x->syndrome, both, 2);
  } else {
    for (uint32_t i = first_noise; i < x->size; i++) {
      if (x->positions[i] == position) return false;
    }
    sparse_toggle(x->syndrome, both[0]), sparse_toggle(x->syndrome, both[1]);
  }
  x->positions[index] = position;
  return true;
}
