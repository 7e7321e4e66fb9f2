/* Import accepts exactly the well-formed keys, and even a refused key leads nothing out of bounds.
 */
#include "fuzz/exchange.h"

/* Whether h h0 = h1, by one rotation of h, a byte to a bit, for each one of h0. */
static bool divides(uint32_t r, const uint8_t *h, const uint8_t *h0, const uint8_t *h1) {
  uint8_t *twice = abi_reserve(2 * r + 8), *sum = memset(abi_reserve(r + 8), 0, r + 8);
  for (uint32_t i = 0; i < r; i++) twice[i] = twice[r + i] = (uint8_t)bit_at(h, i);
  for (uint32_t k = 0; k < r; k++) {
    for (uint32_t i = 0; i < r && bit_at(h0, k); i += 8) {
      uint64_t a, b;
      memcpy(&a, sum + i, 8);
      memcpy(&b, twice + r - k + i, 8);
      a ^= b;
      memcpy(sum + i, &a, 8);
    }
  }
  for (uint32_t i = 0; i < r; i++) {
    if (sum[i] != bit_at(h1, i)) return false;
  }
  return true;
}

static bool lists_exactly(const params *p, const uint8_t *list, const uint8_t *half) {
  uint8_t *left = copy_of(half, (p->r + 7) / 8);
  for (uint32_t i = 0, position; i < p->d; i++) {
    memcpy(&position, list + 4 * i, 4);
    if (position >= p->r || !bit_at(left, position)) return false;
    flip_bit(left, position);
  }
  return true;
}

/* `recovered` is the public key that import made of it, which the short layouts do not hold. */
static bool well_formed(const exchange *e, bike_layout layout, const uint8_t *stored,
                        const uint8_t *recovered) {
  const uint32_t r = e->p->r, d = e->p->d, bytes = e->set.public_key_bytes;
  const bool lists = layout == BIKE_LAYOUT_LIBOQS;
  const uint8_t *h0 = stored + (lists ? 8 * d : 0), *h1 = h0 + bytes, *after = h1 + bytes;
  if (has_padding(e, h0) || has_padding(e, h1)) return false;
  if (ones(h0, 0, r) != d || ones(h1, 0, r) != d) return false;
  if (lists) {
    return lists_exactly(e->p, stored, h0) && lists_exactly(e->p, stored + 4 * d, h1) &&
           !has_padding(e, after) && divides(r, after, h0, h1);
  }
  REQUIRE(divides(r, recovered, h0, h1));
  return layout == BIKE_LAYOUT_REFERENCE || memcmp(after, recovered, 32) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, size};
  const exchange *e = exchange_for(&in);
  const set s = e->set;
  const bike_layout layout = input_range(&in, BIKE_LAYOUT_LIBOQS, BIKE_LAYOUT_V5_2);
  const uint32_t bytes = bike_stored_key_bytes(s.level, layout);
  uint8_t *stored = abi_reserve(bytes), *again = abi_reserve(bytes);
  uint8_t *key = abi_reserve(s.key_bytes), *recovered = abi_reserve(s.public_key_bytes);
  REQUIRE(!bike_export_key(s.level, layout, stored, e->key));
  input_spoil(&in, stored, bytes);

  const bike_status status = bike_import_key(s.level, layout, key, stored);
  REQUIRE(!bike_public_key(s.level, recovered, key));
  REQUIRE(status == (well_formed(e, layout, stored, recovered) ? BIKE_OK : BIKE_BAD_SECRET_KEY));
  REQUIRE(!bike_export_key(s.level, layout, again, key));
  REQUIRE(status != BIKE_OK || memcmp(again, stored, bytes) == 0);
  REQUIRE(!bike_decapsulate(s.level, s.version, abi_reserve(sizeof e->secret), e->ciphertext, key));
  return 0;
}
