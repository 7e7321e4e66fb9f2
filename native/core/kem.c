#include "core/kem.h"

#include "base/scratch.h"
#include "core/decoder.h"
#include "core/inverse.h"
#include "core/sample.h"

/* Fills in a working key, all but its public key. */
static void sample_key(const params *p, uint8_t *key, const uint8_t *seed) {
  uint32_t *positions = scratch_take(key_sigma_at(p));
  keccak stream;
  keccak_stream(&stream, seed, KEM_STREAM_SEED_BYTES);
  for (uint32_t block = 0; block < 2; block++) {
    sample_positions(positions + block * p->d, p->d, p->r, p->version->key_draw, &stream);
  }
  memcpy(key, positions, key_sigma_at(p));
  memcpy(key + key_sigma_at(p), seed + KEM_STREAM_SEED_BYTES, KEY_SIGMA_BYTES);
}

/* Montgomery's trick. With P_i the product of the first i of the h0, public key i is
 * (h1 P_i) / P_(i+1), and 1/P_i is h0 / P_(i+1). Between the two sweeps, the two places where a
 * public key will go hold its h1 P_i and its h0. */
void kem_keygen(const params *p, uint32_t count, uint8_t *public_keys, uint8_t *keys,
                const uint8_t *seeds) {
  const uint32_t r = p->r;
  const size_t start = scratch_mark();
  vec *running = poly_new(r);
  const size_t mark = scratch_mark();

  for (uint32_t i = 0; i < count; i++) {
    uint8_t *key = keys + i * key_bytes(p);
    sample_key(p, key, seeds + i * (KEM_STREAM_SEED_BYTES + KEY_SIGMA_BYTES));
    vec *h0 = key_block(p, key, 0), *h1 = key_block(p, key, 1);
    poly_encode(r, key + key_public_at(p), h0);
    if (i == 0) {
      poly_copy(r, running, h0);
    } else {
      const multiplier product = product_prepare(r, running);
      poly_multiply_by(r, h1, h1, &product);
      poly_multiply_by(r, running, h0, &product);
    }
    poly_encode(r, public_keys + i * poly_bytes(r), h1);
    scratch_release(mark);
  }

  inverse_compute(r, running, running);

  for (uint32_t i = count; i-- > 0;) {
    uint8_t *public_key = public_keys + i * poly_bytes(r);
    uint8_t *in_key = keys + i * key_bytes(p) + key_public_at(p);
    const multiplier inverse = product_prepare(r, running);
    if (i > 0) poly_multiply_by(r, running, poly_decode(r, in_key), &inverse);
    vec *h = poly_decode(r, public_key);
    poly_multiply_by(r, h, h, &inverse);
    poly_encode(r, public_key, h);
    poly_encode(r, in_key, h);
    scratch_release(mark);
  }
  scratch_release(start);
}

/* H: the error of weight t that a message stands for. v5.2 binds it to the public key's start. */
static void derive_error(const params *p, vec *const error[2], const uint8_t *message,
                         const uint8_t *public_key) {
  uint8_t seed[KEM_MESSAGE_BYTES + KEY_MU_BYTES];
  memcpy(seed, message, KEM_MESSAGE_BYTES);
  memcpy(seed + KEM_MESSAGE_BYTES, public_key, KEY_MU_BYTES);
  keccak stream;
  keccak_stream(&stream, seed, KEM_MESSAGE_BYTES + p->version->bound_bytes);
  uint32_t *positions = scratch_take(p->t * sizeof *positions);
  sample_positions(positions, p->t, 2 * p->r, SAMPLE_SCALED, &stream);
  poly_pair_from_positions(p->r, error, positions, p->t);
}

/* What L hashes. */
static keccak_input error_input(const params *p, vec *const error[2]) {
  return (keccak_input){error[0], poly_bytes(p->r), error[1], poly_bytes(p->r)};
}

/* What K hashes. */
static keccak_input secret_input(const params *p, const uint8_t *message,
                                 const uint8_t *ciphertext) {
  return (keccak_input){message, KEM_MESSAGE_BYTES, ciphertext,
                        poly_bytes(p->r) + KEM_MESSAGE_BYTES};
}

static void add_message(uint8_t *sum, const uint8_t *message) {
  for (uint32_t i = 0; i < KEM_MESSAGE_BYTES; i++) sum[i] ^= message[i];
}

void kem_encapsulate(const params *p, uint8_t *ciphertext, uint8_t *shared_secret,
                     const uint8_t *public_key, const uint8_t *message) {
  const uint32_t r = p->r;
  const size_t mark = scratch_mark();
  vec *const error[2] = {poly_new(r), poly_new(r)};
  derive_error(p, error, message, public_key);

  vec *c0 = poly_decode(r, public_key);
  poly_multiply(r, c0, c0, error[1]);
  poly_add(r, c0, c0, error[0]);
  poly_encode(r, ciphertext, c0);

  /* c1 = m + L(e) is the last thing that K reads, so K runs beside L. */
  uint8_t *c1 = memcpy(ciphertext + poly_bytes(r), message, KEM_MESSAGE_BYTES);
  uint8_t mask[KECCAK_HASH_BYTES];
  keccak_hash_chained(mask, shared_secret, error_input(p, error),
                      secret_input(p, message, ciphertext));
  add_message(c1, mask);
  scratch_release(mark);
}

void kem_decapsulate(const params *p, uint8_t *shared_secret, const uint8_t *ciphertext,
                     const uint8_t *key) {
  const uint32_t r = p->r;
  const size_t mark = scratch_mark();
  const uint32_t *positions = key_positions(p, key);
  decoder_state decoder;
  decoder_begin(r, p->d, &decoder, positions, positions + p->d);
  poly_multiply_by(r, decoder.syndrome, poly_decode(r, ciphertext), &decoder.h[0]);
  decoder_run(p, &decoder);

  uint8_t message[KEM_MESSAGE_BYTES];
  keccak_hash(message, error_input(p, decoder.error));
  add_message(message, ciphertext + poly_bytes(r));
  vec *const expected[2] = {poly_new(r), poly_new(r)};
  derive_error(p, expected, message, key + key_public_at(p));
  const ct_mask accepted =
      poly_equal(r, expected[0], decoder.error[0]) & poly_equal(r, expected[1], decoder.error[1]);

  /* Implicit rejection: sigma stands in for the message. */
  const uint8_t *sigma = key + key_sigma_at(p);
  for (uint32_t i = 0; i < KEM_MESSAGE_BYTES; i++) {
    message[i] = (uint8_t)ct_choose(accepted, message[i], sigma[i]);
  }
  keccak_hash(shared_secret, secret_input(p, message, ciphertext));
  scratch_release(mark);
}
