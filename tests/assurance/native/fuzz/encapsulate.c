/* A public key is refused exactly for padding or an even weight, and any other gives K(m, c). */
#include "fuzz/exchange.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, size};
  const exchange *e = exchange_for(&in);
  const set s = e->set;
  uint8_t *public_key = copy_of(e->public_key, s.public_key_bytes);
  uint8_t *message = abi_reserve(BIKE_MESSAGE_BYTES), *secret = abi_reserve(sizeof e->secret);
  uint8_t *ciphertext = abi_reserve(s.ciphertext_bytes);
  input_spoil(&in, public_key, s.public_key_bytes);
  input_fill(&in, message, BIKE_MESSAGE_BYTES);

  bike_status expected = ones(public_key, 0, e->p->r) % 2 ? BIKE_OK : BIKE_EVEN_WEIGHT;
  if (has_padding(e, public_key)) expected = BIKE_BAD_PADDING;
  REQUIRE(bike_encapsulate(s.level, s.version, ciphertext, secret, public_key, message) ==
          expected);
  if (expected != BIKE_OK) return 0;
  REQUIRE(!has_padding(e, ciphertext));
  REQUIRE(ones(ciphertext, 0, e->p->r) % 2 == e->p->t % 2); /* e0 + e1 h at x = 1 */
  REQUIRE(is_hash_of(e, secret, message, ciphertext));

  if (memcmp(public_key, e->public_key, s.public_key_bytes) == 0) {
    REQUIRE(!bike_decapsulate(s.level, s.version, secret, ciphertext, e->key));
    REQUIRE(is_hash_of(e, secret, message, ciphertext));
  }
  return 0;
}
