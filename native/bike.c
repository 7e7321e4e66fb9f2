#include "bike.h"

#include "core/keccak.h"
#include "core/kem.h"

_Static_assert(BIKE_SEED_BYTES == KEM_STREAM_SEED_BYTES + KEY_SIGMA_BYTES, "a seed's two parts");
_Static_assert(BIKE_MESSAGE_BYTES == (int)KEM_MESSAGE_BYTES, "the message");
_Static_assert(BIKE_SHARED_SECRET_BYTES == (int)KECCAK_HASH_BYTES, "the output of K");
_Static_assert(BIKE_DIGEST_BYTES == (int)KECCAK_HASH_BYTES, "the output of SHA3-256");

static const params *find(uint32_t level, bike_version version) {
  if (version != BIKE_V5_1 && version != BIKE_V5_2) return NULL;
  return params_find(level, version == BIKE_V5_2);
}

/* For what the versions share: sizes and the form of keys. */
static const params *find_level(uint32_t level) { return params_find(level, false); }

static const params *find_layout(uint32_t level, bike_layout name, key_layout *layout) {
  const params *p = find_level(level);
  if (!p) return NULL;
  switch (name) {
  case BIKE_LAYOUT_LIBOQS:
    *layout = (key_layout){true, poly_bytes(p->r)};
    return p;
  case BIKE_LAYOUT_REFERENCE:
    *layout = (key_layout){false, 0};
    return p;
  case BIKE_LAYOUT_V5_2:
    *layout = (key_layout){false, KEY_MU_BYTES};
    return p;
  }
  return NULL;
}

uint32_t bike_public_key_bytes(uint32_t level) {
  const params *p = find_level(level);
  return p ? poly_bytes(p->r) : 0;
}

uint32_t bike_ciphertext_bytes(uint32_t level) {
  const params *p = find_level(level);
  return p ? poly_bytes(p->r) + KEM_MESSAGE_BYTES : 0;
}

uint32_t bike_working_key_bytes(uint32_t level) {
  const params *p = find_level(level);
  return p ? key_bytes(p) : 0;
}

uint32_t bike_stored_key_bytes(uint32_t level, bike_layout layout) {
  key_layout parts;
  const params *p = find_layout(level, layout, &parts);
  return p ? key_stored_bytes(p, parts) : 0;
}

bike_status bike_keygen(uint32_t level, bike_version version, uint32_t count, uint8_t *public_keys,
                        uint8_t *keys, const uint8_t *seeds) {
  const params *p = find(level, version);
  if (!p || count < 1 || count > BIKE_MAX_BATCH) return BIKE_BAD_PARAMETER;
  kem_keygen(p, count, public_keys, keys, seeds);
  return BIKE_OK;
}

bike_status bike_encapsulate(uint32_t level, bike_version version, uint8_t *ciphertext,
                             uint8_t *shared_secret, const uint8_t *public_key,
                             const uint8_t *message) {
  const params *p = find(level, version);
  if (!p) return BIKE_BAD_PARAMETER;
  if (poly_padding(p->r, public_key)) return BIKE_BAD_PADDING;
  if (poly_weight(p->r, poly_decode(p->r, public_key)) % 2 == 0) return BIKE_EVEN_WEIGHT;
  kem_encapsulate(p, ciphertext, shared_secret, public_key, message);
  return BIKE_OK;
}

bike_status bike_decapsulate(uint32_t level, bike_version version, uint8_t *shared_secret,
                             const uint8_t *ciphertext, const uint8_t *key) {
  const params *p = find(level, version);
  if (!p) return BIKE_BAD_PARAMETER;
  if (poly_padding(p->r, ciphertext)) return BIKE_BAD_PADDING;
  kem_decapsulate(p, shared_secret, ciphertext, key);
  return BIKE_OK;
}

bike_status bike_import_key(uint32_t level, bike_layout layout, uint8_t *key,
                            const uint8_t *stored) {
  key_layout parts;
  const params *p = find_layout(level, layout, &parts);
  if (!p) return BIKE_BAD_PARAMETER;
  /* The caller is told the verdict, and nothing of its reason. Here it steers nothing. */
  return (bike_status)ct_choose(key_import(p, parts, key, stored), BIKE_OK, BIKE_BAD_SECRET_KEY);
}

bike_status bike_export_key(uint32_t level, bike_layout layout, uint8_t *stored,
                            const uint8_t *key) {
  key_layout parts;
  const params *p = find_layout(level, layout, &parts);
  if (!p) return BIKE_BAD_PARAMETER;
  key_export(p, parts, stored, key);
  return BIKE_OK;
}

bike_status bike_public_key(uint32_t level, uint8_t *public_key, const uint8_t *key) {
  const params *p = find_level(level);
  if (!p) return BIKE_BAD_PARAMETER;
  memcpy(public_key, key + key_public_at(p), poly_bytes(p->r));
  return BIKE_OK;
}

void bike_sha3_256(uint32_t length, uint8_t *digest, const uint8_t *message) {
  keccak_sha3_256(digest, (keccak_input){message, length, message, 0});
}
