/* The three operations of the KEM (Richter-Brockmann, Chen, Ghosh and Güneysu: Racing BIKE,
 * Algorithms 1 to 3), on well-formed inputs. bike.h gives the length of each buffer. */
#pragma once

#include "core/key.h"

enum { KEM_STREAM_SEED_BYTES = 32, KEM_MESSAGE_BYTES = 32 };

/* Each seed is that of the sampler's stream, then sigma. */
void kem_keygen(const params *p, uint32_t count, uint8_t *public_keys, uint8_t *keys,
                const uint8_t *seeds);

void kem_encapsulate(const params *p, uint8_t *ciphertext, uint8_t *shared_secret,
                     const uint8_t *public_key, const uint8_t *message);

void kem_decapsulate(const params *p, uint8_t *shared_secret, const uint8_t *ciphertext,
                     const uint8_t *key);
