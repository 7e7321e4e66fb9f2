#include "core/keccak.h"

#include <string.h>

#include "base/inline.h"

enum { SHA3_384_RATE = 104, SHA3_SUFFIX = 0x06, SHAKE256_RATE = 136, SHAKE_SUFFIX = 0x1f };

static const uint64_t ROUND_CONSTANTS[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

/* Rho's offset for lane x + 5y. */
static const uint8_t ROTATIONS[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                      25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

INLINE uint64_t rotate(uint64_t x, uint32_t bits) { return x << bits | x >> (-bits & 63); }

/* One round, a row of the output at a time. `parity` holds the sums of the columns of `in`, and is
 * left holding those of `out`. */
INLINE void run_round(volatile uint64_t *out, const volatile uint64_t *in, uint64_t parity[5],
                      uint64_t constant) {
  uint64_t theta[5];
  UNROLL for (uint32_t x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
  }
  UNROLL for (uint32_t y = 0; y < 5; y++) {
    uint64_t row[5];
    UNROLL for (uint32_t x = 0; x < 5; x++) {
      const uint32_t column = (x + 3 * y) % 5, source = column + 5 * x;
      row[x] = rotate(in[source] ^ theta[column], ROTATIONS[source]);
    }
    UNROLL for (uint32_t x = 0; x < 5; x++) {
      uint64_t lane = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
      if (x == 0 && y == 0) lane ^= constant;
      out[x + 5 * y] = lane;
      parity[x] = y == 0 ? lane : parity[x] ^ lane;
    }
  }
}

static NOINLINE void permute(uint64_t lanes[25]) {
  uint64_t other[25], parity[5] = {0};
  UNROLL for (uint32_t i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
  for (uint32_t round = 0; round < 24; round += 2) {
    run_round(other, lanes, parity, ROUND_CONSTANTS[round]);
    run_round(lanes, other, parity, ROUND_CONSTANTS[round + 1]);
  }
}

static NOINLINE void absorb(keccak *k, const uint8_t *data, uint32_t bytes) {
  uint32_t used = k->used_bytes;
  for (const uint8_t *end = data + bytes; data < end;) {
    for (; used % 8 == 0 && used < k->rate_bytes && end - data >= 8; used += 8, data += 8) {
      uint64_t word;
      memcpy(&word, data, sizeof word);
      k->lanes[used / 8] ^= word;
    }
    if (used < k->rate_bytes && data < end) ((uint8_t *)k->lanes)[used++] ^= *data++;
    if (used == k->rate_bytes) {
      permute(k->lanes);
      used = 0;
    }
  }
  k->used_bytes = used;
}

static void finish(keccak *k, uint8_t suffix) {
  uint8_t *bytes = (uint8_t *)k->lanes;
  bytes[k->used_bytes] ^= suffix;
  bytes[k->rate_bytes - 1] ^= 0x80;
  permute(k->lanes);
  k->used_bytes = 0;
}

void keccak_hash(uint8_t *out, const uint8_t *a, uint32_t a_bytes, const uint8_t *b,
                 uint32_t b_bytes) {
  keccak k = {.rate_bytes = SHA3_384_RATE};
  absorb(&k, a, a_bytes);
  absorb(&k, b, b_bytes);
  finish(&k, SHA3_SUFFIX);
  memcpy(out, k.lanes, KECCAK_HASH_BYTES);
}

void keccak_stream(keccak *stream, const uint8_t *seed, uint32_t seed_bytes) {
  *stream = (keccak){.rate_bytes = SHAKE256_RATE};
  absorb(stream, seed, seed_bytes);
  finish(stream, SHAKE_SUFFIX);
}

uint32_t keccak_word(keccak *stream) {
  if (stream->used_bytes == SHAKE256_RATE) {
    permute(stream->lanes);
    stream->used_bytes = 0;
  }
  uint32_t word;
  memcpy(&word, (const uint8_t *)stream->lanes + stream->used_bytes, sizeof word);
  stream->used_bytes += sizeof word;
  return word;
}
