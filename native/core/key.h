/* Secret keys: the working form that the KEM uses, and the layouts in which they are stored. */
#pragma once

#include "core/params.h"
#include "core/poly.h"

enum { KEY_SIGMA_BYTES = 32, KEY_MU_BYTES = 32 };

/* A working key is the positions of h0, those of h1, sigma and the public key, with no alignment.
 */
static inline uint32_t key_sigma_at(const params *p) {
  return 2 * p->d * (uint32_t)sizeof(uint32_t);
}
static inline uint32_t key_public_at(const params *p) { return key_sigma_at(p) + KEY_SIGMA_BYTES; }
static inline uint32_t key_bytes(const params *p) { return key_public_at(p) + poly_bytes(p->r); }

/* The 2d positions at the start of a working key, in new scratch memory. */
uint32_t *key_positions(const params *p, const uint8_t *key);

/* h0 (block 0) or h1 (block 1) of a working key, as a new polynomial. */
vec *key_block(const params *p, const uint8_t *key, uint32_t block);

/* A stored key holds h0 and h1 and ends with sigma. These say what else it has. */
typedef struct {
  bool lists;            /* the positions, before h0 */
  uint32_t public_bytes; /* how much of the public key's start, after h1 */
} key_layout;

uint32_t key_stored_bytes(const params *p, key_layout layout);

void key_export(const params *p, key_layout layout, uint8_t *stored, const uint8_t *key);

/* Writes the working key, and returns whether the stored one was well formed. A layout with lists
 * has the whole public key. */
ct_mask key_import(const params *p, key_layout layout, uint8_t *key, const uint8_t *stored);
