/* SHA3-256, SHA3-384 and SHAKE256 (FIPS 202). Data may be secret; lengths are public.
 *
 * A lone sponge runs on 64-bit integers, which can rotate. Two at once run in the halves of
 * vectors, which takes about a quarter longer than one. */
#pragma once

#include <stdint.h>

enum { KECCAK_HASH_BYTES = 32 };

/* A message in two pieces. */
typedef struct {
  const void *first;
  uint32_t first_bytes;
  const void *second;
  uint32_t second_bytes;
} keccak_input;

/* The first KECCAK_HASH_BYTES of SHA3-384. */
void keccak_hash(uint8_t *out, keccak_input input);

/* Two such hashes, for little more than the price of the first: that of `inner`, and that of
 * `outer` with the former XORed into its last KECCAK_HASH_BYTES. `outer` is no longer than `inner`.
 */
void keccak_hash_chained(uint8_t *inner_out, uint8_t *outer_out, keccak_input inner,
                         keccak_input outer);

/* BIKE has no use for this one. The hybrid suites combine their secrets with it. */
void keccak_sha3_256(uint8_t *out, keccak_input input);

typedef struct {
  uint64_t lanes[25];
  uint32_t used_bytes; /* of the current block */
} keccak;

/* Starts the output of SHAKE256 over the seed. */
void keccak_stream(keccak *stream, const uint8_t *seed, uint32_t seed_bytes);

/* The stream's next four bytes, as a little-endian integer. */
uint32_t keccak_word(keccak *stream);
