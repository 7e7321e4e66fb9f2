/* One honest exchange for each parameter set, for the KEM's fuzzers to spoil. */
#pragma once

#include "core/keccak.h"
#include "core/params.h"
#include "fuzz/input.h"

typedef struct {
  set set;
  const params *p;
  uint8_t seed[BIKE_SEED_BYTES], secret[BIKE_SHARED_SECRET_BYTES];
  uint8_t *public_key, *key, *ciphertext;
} exchange;

/* Ends the previous run, and picks the next one's exchange. */
static inline const exchange *exchange_for(input *in) {
  static exchange made[SETS];
  const uint32_t index = input_range(in, 0, SETS - 1);
  exchange *e = &made[index];
  if (!e->p) {
    const set s = e->set = set_at(index);
    e->p = params_find(s.level, s.version == BIKE_V5_2);
    e->public_key = malloc(s.public_key_bytes);
    e->key = malloc(s.key_bytes);
    e->ciphertext = malloc(s.ciphertext_bytes);
    for (uint32_t i = 0; i < BIKE_SEED_BYTES; i++) e->seed[i] = (uint8_t)(index + i);
    REQUIRE(!bike_keygen(s.level, s.version, 1, e->public_key, e->key, e->seed));
    REQUIRE(
        !bike_encapsulate(s.level, s.version, e->ciphertext, e->secret, e->public_key, e->seed));
  }
  abi_wipe();
  return e;
}

static inline bool has_padding(const exchange *e, const uint8_t *polynomial) {
  return ones(polynomial, e->p->r, 8 * e->set.public_key_bytes) > 0;
}

/* Whether the secret is K(message, ciphertext). */
static inline bool is_hash_of(const exchange *e, const uint8_t *secret, const uint8_t *message,
                              const uint8_t *ciphertext) {
  uint8_t hash[KECCAK_HASH_BYTES];
  keccak_hash(hash,
              (keccak_input){message, BIKE_MESSAGE_BYTES, ciphertext, e->set.ciphertext_bytes});
  return memcmp(hash, secret, sizeof hash) == 0;
}
