/* The native side of the accumulated test: the inputs of each round come on standard input, and its
 * transcript goes to standard output. tests/support/accumulated.ts defines both. */
#include "harness.h"

typedef struct {
  uint8_t seed[BIKE_SEED_BYTES], message[BIKE_MESSAGE_BYTES];
  uint32_t set, flipped_bit;
} round_inputs;

static void emit(const uint8_t *bytes, uint32_t length) {
  REQUIRE(fwrite(bytes, 1, length, stdout) == length);
}

static void run_round(const round_inputs *in) {
  const set s = set_at(in->set);
  const uint32_t stored_bytes = bike_stored_key_bytes(s.level, s.layout);
  uint8_t *public_key = abi_reserve(s.public_key_bytes), *key = abi_reserve(s.key_bytes);
  uint8_t *stored = abi_reserve(stored_bytes), *ciphertext = abi_reserve(s.ciphertext_bytes);
  uint8_t *secret = abi_reserve(BIKE_SHARED_SECRET_BYTES);
  const uint8_t *seed = copy_of(in->seed, sizeof in->seed);
  const uint8_t *message = copy_of(in->message, sizeof in->message);

  REQUIRE(!bike_keygen(s.level, s.version, 1, public_key, key, seed));
  REQUIRE(!bike_export_key(s.level, s.layout, stored, key));
  REQUIRE(!bike_encapsulate(s.level, s.version, ciphertext, secret, public_key, message));
  emit(public_key, s.public_key_bytes);
  emit(stored, stored_bytes);
  emit(ciphertext, s.ciphertext_bytes);
  emit(secret, BIKE_SHARED_SECRET_BYTES);
  for (uint32_t forged = 0; forged < 2; forged++) {
    if (forged) flip_bit(ciphertext, in->flipped_bit);
    memset(secret, 0, BIKE_SHARED_SECRET_BYTES);
    REQUIRE(!bike_decapsulate(s.level, s.version, secret, ciphertext, key));
    emit(secret, BIKE_SHARED_SECRET_BYTES);
  }
  abi_wipe();
}

int main(void) {
  for (round_inputs in; fread(&in, sizeof in, 1, stdin) == 1;) run_round(&in);
  return 0;
}
