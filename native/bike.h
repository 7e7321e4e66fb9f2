/* The KEM's exports. The binding generator reads the comments of this file.
 *
 * Every call is stateless, and its timing depends only on the arguments that are not tagged
 * secret. Buffers must not overlap. Call abi_wipe afterwards, whatever the outcome.
 *
 * A "working key" is a secret key as these functions hold it, in either version. It comes from
 * bike_keygen or bike_import_key and is no storage format: bike_export_key writes those. */
#pragma once

#include "base/abi.h"

typedef enum {
  BIKE_OK = 0,
  BIKE_BAD_PARAMETER = 1,
  BIKE_BAD_PADDING = 2,
  BIKE_EVEN_WEIGHT = 3,
  BIKE_BAD_SECRET_KEY = 4,
} bike_status;

typedef enum { BIKE_V5_1 = 51, BIKE_V5_2 = 52 } bike_version;

/** The ways in which a secret key is stored. */
typedef enum {
  BIKE_LAYOUT_LIBOQS = 0,    /* v5.1: both index lists, h0, h1, the public key, sigma */
  BIKE_LAYOUT_REFERENCE = 1, /* v5.1: h0, h1, sigma */
  BIKE_LAYOUT_V5_2 = 2,      /* v5.2: h0, h1, mu, sigma */
} bike_layout;

enum {
  BIKE_SEED_BYTES = 64,
  BIKE_MESSAGE_BYTES = 32,
  BIKE_SHARED_SECRET_BYTES = 32,
  BIKE_MAX_BATCH = 32,
  BIKE_DIGEST_BYTES = 32,
};

/**
 * The length of a public key, or 0 for an unknown level.
 *
 * @param level 1, 3 or 5.
 */
ABI_EXPORT uint32_t bike_public_key_bytes(uint32_t level);

/**
 * The length of a ciphertext, or 0 for an unknown level.
 *
 * @param level 1, 3 or 5.
 */
ABI_EXPORT uint32_t bike_ciphertext_bytes(uint32_t level);

/**
 * The length of a working key, or 0 for an unknown level.
 *
 * @param level 1, 3 or 5.
 */
ABI_EXPORT uint32_t bike_working_key_bytes(uint32_t level);

/**
 * The length of a stored secret key, or 0 for an unknown level or layout.
 *
 * @param level 1, 3 or 5.
 * @param layout How the key is stored.
 */
ABI_EXPORT uint32_t bike_stored_key_bytes(uint32_t level, bike_layout layout);

/**
 * Derives one key pair from each seed (Racing BIKE, Algorithm 1), with one inversion for them all.
 *
 * @param level 1, 3 or 5.
 * @param version Which specification to follow.
 * @param count How many pairs, from 1 to BIKE_MAX_BATCH.
 * @param[out] public_keys [public, count * bike_public_key_bytes(level)] One after another.
 * @param[out] keys [secret, count * bike_working_key_bytes(level)] One after another.
 * @param[in] seeds [secret, count * BIKE_SEED_BYTES] Uniformly random bytes.
 * @return BIKE_OK or BIKE_BAD_PARAMETER.
 */
ABI_EXPORT bike_status bike_keygen(uint32_t level, bike_version version, uint32_t count,
                                   uint8_t *public_keys, uint8_t *keys, const uint8_t *seeds);

/**
 * Makes a ciphertext and its shared secret (Racing BIKE, Algorithm 2).
 *
 * @param level 1, 3 or 5.
 * @param version Which specification to follow.
 * @param[out] ciphertext [public, bike_ciphertext_bytes(level)] For the key's owner.
 * @param[out] shared_secret [secret, BIKE_SHARED_SECRET_BYTES] The session key.
 * @param[in] public_key [public, bike_public_key_bytes(level)] As received from the peer.
 * @param[in] message [secret, BIKE_MESSAGE_BYTES] Uniformly random bytes, never used twice.
 * @return BIKE_OK, BIKE_BAD_PARAMETER, or for the public key BIKE_BAD_PADDING or BIKE_EVEN_WEIGHT.
 */
ABI_EXPORT bike_status bike_encapsulate(uint32_t level, bike_version version, uint8_t *ciphertext,
                                        uint8_t *shared_secret, const uint8_t *public_key,
                                        const uint8_t *message);

/**
 * Derives the shared secret for a ciphertext (Racing BIKE, Algorithm 3).
 *
 * A forged ciphertext is not an error: it yields an unrelated secret, by the same path.
 *
 * @param level 1, 3 or 5.
 * @param version Which specification to follow.
 * @param[out] shared_secret [secret, BIKE_SHARED_SECRET_BYTES] The session key.
 * @param[in] ciphertext [public, bike_ciphertext_bytes(level)] As received from the peer.
 * @param[in] key [secret, bike_working_key_bytes(level)] A working key of this level.
 * @return BIKE_OK, BIKE_BAD_PARAMETER, or for the ciphertext BIKE_BAD_PADDING.
 */
ABI_EXPORT bike_status bike_decapsulate(uint32_t level, bike_version version,
                                        uint8_t *shared_secret, const uint8_t *ciphertext,
                                        const uint8_t *key);

/**
 * Checks a stored secret key in full and turns it into a working key. Only the verdict is revealed.
 *
 * @param level 1, 3 or 5.
 * @param layout How the key is stored.
 * @param[out] key [secret, bike_working_key_bytes(level)] Meaningful only with BIKE_OK.
 * @param[in] stored [secret, bike_stored_key_bytes(level, layout)] Any bytes.
 * @return BIKE_OK, BIKE_BAD_PARAMETER or BIKE_BAD_SECRET_KEY.
 */
ABI_EXPORT bike_status bike_import_key(uint32_t level, bike_layout layout, uint8_t *key,
                                       const uint8_t *stored);

/**
 * Writes a working key in a storage layout.
 *
 * @param level 1, 3 or 5.
 * @param layout How to store the key.
 * @param[out] stored [secret, bike_stored_key_bytes(level, layout)] The key's bytes.
 * @param[in] key [secret, bike_working_key_bytes(level)] A working key of this level.
 * @return BIKE_OK or BIKE_BAD_PARAMETER.
 */
ABI_EXPORT bike_status bike_export_key(uint32_t level, bike_layout layout, uint8_t *stored,
                                       const uint8_t *key);

/**
 * Reads the public key that belongs to a working key.
 *
 * @param level 1, 3 or 5.
 * @param[out] public_key [public, bike_public_key_bytes(level)] The key's public half.
 * @param[in] key [secret, bike_working_key_bytes(level)] A working key of this level.
 * @return BIKE_OK or BIKE_BAD_PARAMETER.
 */
ABI_EXPORT bike_status bike_public_key(uint32_t level, uint8_t *public_key, const uint8_t *key);

/**
 * SHA3-256, with which the hybrid suites combine their secrets.
 *
 * @param length How many bytes to hash, at most 65,536.
 * @param[out] digest [secret, BIKE_DIGEST_BYTES] The hash.
 * @param[in] message [secret, length] Any bytes.
 */
ABI_EXPORT void bike_sha3_256(uint32_t length, uint8_t *digest, const uint8_t *message);
