/* Runs every export that sees a secret, with the secrets marked undefined. Valgrind then reports
 * each branch and address that depends on one, for all secrets and not only for these.
 *
 *   secrets.run          must be clean
 *   secrets.run leak     branches on a shared secret, and must be reported
 *   secrets.run defined  marks no secret, so no output may depend on uninitialised scratch */
#include "base/checkers.h"
#include "harness.h"

enum { BATCH = 3 };

static bool marks_secrets = true;

static uint8_t *secret_copy(const void *source, uint32_t bytes) {
  uint8_t *copy = copy_of(source, bytes);
  if (marks_secrets) CHECKER_UNDEFINED(copy, bytes);
  return copy;
}

/* A copy of an output, as the next call's public input. */
static uint8_t *revealed(const uint8_t *output, uint32_t bytes) {
  if (!marks_secrets) (void)VALGRIND_CHECK_MEM_IS_DEFINED(output, bytes);
  uint8_t *copy = copy_of(output, bytes);
  CHECKER_DEFINED(copy, bytes);
  return copy;
}

static uint8_t *secret_from(const uint8_t *output, uint32_t bytes) {
  return secret_copy(revealed(output, bytes), bytes);
}

static void store_and_import(set s, bike_layout layout, const uint8_t *key) {
  const uint32_t bytes = bike_stored_key_bytes(s.level, layout);
  uint8_t *stored = abi_reserve(bytes), *imported = abi_reserve(s.key_bytes);
  REQUIRE(!bike_export_key(s.level, layout, stored, key));
  REQUIRE(!bike_import_key(s.level, layout, imported, secret_from(stored, bytes)));
  revealed(imported, s.key_bytes);
  flip_bit(stored, 0);
  REQUIRE(bike_import_key(s.level, layout, imported, secret_from(stored, bytes)));
}

static void run_set(set s, bool leak) {
  uint8_t noise[BATCH * BIKE_SEED_BYTES];
  for (uint32_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)i;
  uint8_t *public_keys = abi_reserve(BATCH * s.public_key_bytes);
  uint8_t *keys = abi_reserve(BATCH * s.key_bytes), *sealed = abi_reserve(s.ciphertext_bytes);
  uint8_t *sent = abi_reserve(BIKE_SHARED_SECRET_BYTES);
  uint8_t *received = abi_reserve(BIKE_SHARED_SECRET_BYTES);

  const uint8_t *seeds = secret_copy(noise, sizeof noise);
  REQUIRE(!bike_keygen(s.level, s.version, BATCH, public_keys, keys, seeds));
  const uint8_t *public_key = revealed(public_keys, BATCH * s.public_key_bytes);
  const uint8_t *key = secret_from(keys, BATCH * s.key_bytes);
  const uint8_t *message = secret_copy(noise, BIKE_MESSAGE_BYTES);
  REQUIRE(!bike_encapsulate(s.level, s.version, sealed, sent, public_key, message));

  uint8_t *ciphertext = revealed(sealed, s.ciphertext_bytes);
  for (uint32_t forged = 0; forged < 2; forged++) {
    if (forged) flip_bit(ciphertext, 0);
    REQUIRE(!bike_decapsulate(s.level, s.version, received, ciphertext, key));
    if (leak && received[0] > 127) puts("high");
    const int order =
        memcmp(revealed(sent, BIKE_SHARED_SECRET_BYTES),
               revealed(received, BIKE_SHARED_SECRET_BYTES), BIKE_SHARED_SECRET_BYTES);
    REQUIRE((order != 0) == forged);
  }

  REQUIRE(!bike_public_key(s.level, public_keys, key));
  store_and_import(s, s.layout, key);
  if (s.version == BIKE_V5_1) store_and_import(s, BIKE_LAYOUT_REFERENCE, key);
  abi_wipe();
}

int main(int count, char **arguments) {
  const char *mode = count > 1 ? arguments[1] : "";
  const bool leak = strcmp(mode, "leak") == 0;
  marks_secrets = strcmp(mode, "defined") != 0;
  for (uint32_t i = 0; i < (leak ? 1 : SETS); i++) run_set(set_at(i), leak);
  return 0;
}
