/* SHA3-384 and SHAKE256 (FIPS 202). Data may be secret; lengths are public. */
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t lanes[25];
  uint32_t rate_bytes;
  uint32_t used_bytes; /* of the current block */
} keccak;

enum { KECCAK_HASH_BYTES = 32 };

/* The first KECCAK_HASH_BYTES of SHA3-384 over a followed by b. */
void keccak_hash(uint8_t *out, const uint8_t *a, uint32_t a_bytes, const uint8_t *b,
                 uint32_t b_bytes);

/* Starts the output of SHAKE256 over the seed. */
void keccak_stream(keccak *stream, const uint8_t *seed, uint32_t seed_bytes);

/* The stream's next four bytes, as a little-endian integer. */
uint32_t keccak_word(keccak *stream);
