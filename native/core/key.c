#include "core/key.h"

#include "base/scratch.h"
#include "core/inverse.h"

uint32_t *key_positions(const params *p, const uint8_t *key) {
  return memcpy(scratch_take(key_sigma_at(p)), key, key_sigma_at(p));
}

vec *key_block(const params *p, const uint8_t *key, uint32_t block) {
  vec *h = poly_new(p->r);
  poly_from_positions(p->r, h, key_positions(p, key) + block * p->d, p->d);
  return h;
}

static uint32_t lists_bytes(const params *p, key_layout layout) {
  return layout.lists ? key_sigma_at(p) : 0;
}

uint32_t key_stored_bytes(const params *p, key_layout layout) {
  return lists_bytes(p, layout) + 2 * poly_bytes(p->r) + layout.public_bytes + KEY_SIGMA_BYTES;
}

void key_export(const params *p, key_layout layout, uint8_t *stored, const uint8_t *key) {
  const size_t mark = scratch_mark();
  memcpy(stored, key, lists_bytes(p, layout));
  stored += lists_bytes(p, layout);
  for (uint32_t block = 0; block < 2; block++, stored += poly_bytes(p->r)) {
    poly_encode(p->r, stored, key_block(p, key, block));
  }
  memcpy(stored, key + key_public_at(p), layout.public_bytes);
  memcpy(stored + layout.public_bytes, key + key_sigma_at(p), KEY_SIGMA_BYTES);
  scratch_release(mark);
}

/* The key is rebuilt from the fewest stored parts that fix it. It is well formed if those are
 * sound and exporting it gives back every stored byte. */
ct_mask key_import(const params *p, key_layout layout, uint8_t *key, const uint8_t *stored) {
  const uint32_t r = p->r, stored_bytes = key_stored_bytes(p, layout);
  const size_t mark = scratch_mark();
  const uint8_t *blocks = stored + lists_bytes(p, layout);
  vec *h[2];
  ct_mask valid = UINT32_MAX;
  for (uint32_t block = 0; block < 2; block++) {
    h[block] = poly_decode(r, blocks + block * poly_bytes(r));
    valid &= ct_equal(poly_weight(r, h[block]), p->d);
  }

  vec *public_key;
  if (layout.lists) {
    /* d listed positions give a polynomial of weight d only if they are distinct and in range. */
    memcpy(key, stored, key_sigma_at(p));
    public_key = poly_decode(r, blocks + 2 * poly_bytes(r));
    poly_multiply(r, h[0], h[0], public_key);
    valid &= poly_equal(r, h[0], h[1]);
  } else {
    uint32_t *positions = scratch_take(key_sigma_at(p));
    poly_to_positions(r, positions, p->d, h[0]);
    poly_to_positions(r, positions + p->d, p->d, h[1]);
    memcpy(key, positions, key_sigma_at(p));
    public_key = h[0];
    inverse_compute(r, public_key, h[0]);
    poly_multiply(r, public_key, public_key, h[1]);
  }
  poly_encode(r, key + key_public_at(p), public_key);
  memcpy(key + key_sigma_at(p), stored + stored_bytes - KEY_SIGMA_BYTES, KEY_SIGMA_BYTES);

  uint8_t *again = scratch_take(stored_bytes);
  key_export(p, layout, again, key);
  uint32_t differences = 0;
  for (uint32_t i = 0; i < stored_bytes; i++) differences |= (uint32_t)(again[i] ^ stored[i]);
  scratch_release(mark);
  return valid & ct_is_zero(differences);
}
