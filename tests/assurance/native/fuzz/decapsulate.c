/* Any ciphertext but the honest one gives K(sigma, c), or is refused for its padding. */
#include "fuzz/exchange.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, size};
  const exchange *e = exchange_for(&in);
  const set s = e->set;
  uint8_t *ciphertext = copy_of(e->ciphertext, s.ciphertext_bytes);
  uint8_t *secret = abi_reserve(BIKE_SHARED_SECRET_BYTES);
  input_spoil(&in, ciphertext, s.ciphertext_bytes);

  const bike_status status =
      bike_decapsulate(s.level, s.version, secret, ciphertext, copy_of(e->key, s.key_bytes));
  REQUIRE(status == (has_padding(e, ciphertext) ? BIKE_BAD_PADDING : BIKE_OK));
  if (status != BIKE_OK) return 0;
  const bool honest = memcmp(ciphertext, e->ciphertext, s.ciphertext_bytes) == 0;
  const uint8_t *message = e->seed, *sigma = e->seed + 32;
  REQUIRE(is_hash_of(e, secret, honest ? message : sigma, ciphertext));
  return 0;
}
