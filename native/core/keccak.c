#include "core/keccak.h"

#include "base/scratch.h"
#include "simd128/bits.h"

enum {
  SHA3_256_RATE = 136,
  SHA3_384_RATE = 104,
  SHA3_SUFFIX = 0x06,
  SHAKE256_RATE = 136,
  SHAKE_SUFFIX = 0x1f
};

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

INLINE vec rotate(vec x, uint32_t bits) {
  return bits ? vec_or(vec_shl64(x, bits), vec_shr64(x, 64 - bits)) : x;
}

/* One round, a row of the output at a time. `parity` holds the sums of the columns of `in`, and is
 * left holding those of `out`. The state stays in memory, as engines have too few registers. */
INLINE void run_round(vec *out, const vec *in, vec parity[5], uint64_t constant) {
  vec theta[5];
  UNROLL for (uint32_t x = 0; x < 5; x++) {
    theta[x] = vec_opaque(vec_xor(parity[(x + 4) % 5], rotate(parity[(x + 1) % 5], 1)));
  }
  UNROLL for (uint32_t y = 0; y < 5; y++) {
    vec row[5];
    UNROLL for (uint32_t x = 0; x < 5; x++) {
      const uint32_t column = (x + 3 * y) % 5, source = column + 5 * x;
      row[x] = rotate(vec_xor(in[source], theta[column]), ROTATIONS[source]);
    }
    UNROLL for (uint32_t x = 0; x < 5; x++) {
      vec lane = vec_xor(row[x], vec_and_not(row[(x + 2) % 5], row[(x + 1) % 5]));
      if (x == 0 && y == 0) vec_add_to(&lane, vec_splat64(constant));
      out[x + 5 * y] = lane;
      parity[x] = y == 0 ? lane : vec_xor(parity[x], lane);
    }
  }
}

static NOINLINE void permute(vec lanes[25]) {
  vec spare[25], parity[5] = {0};
  UNROLL for (uint32_t i = 0; i < 25; i++) vec_add_to(&parity[i % 5], lanes[i]);
  vec *in = lanes, *out = spare;
  for (uint32_t round = 0; round < 24; round++) {
    run_round(out, in, parity, ROUND_CONSTANTS[round]);
    vec *const written = out;
    out = in;
    in = written;
  }
}

/* A message with its padding, in scratch memory. */
typedef struct {
  uint8_t *bytes;
  uint32_t blocks;
} padded;

static NOINLINE padded pad(keccak_input input, uint32_t rate, uint8_t suffix) {
  const uint32_t length = input.first_bytes + input.second_bytes, blocks = length / rate + 1;
  uint8_t *bytes = scratch_take_zeroed(blocks * rate);
  memcpy(bytes, input.first, input.first_bytes);
  memcpy(bytes + input.first_bytes, input.second, input.second_bytes);
  bytes[length] = suffix;
  bytes[blocks * rate - 1] |= 0x80;
  return (padded){bytes, blocks};
}

/* Absorbs blocks into the sponge in the low halves, and as many others into that in the high. */
static NOINLINE void absorb(vec lanes[25], uint32_t rate, uint32_t blocks, const uint8_t *low,
                            const uint8_t *high) {
  for (; blocks > 0; blocks--, low += rate, high += rate) {
    for (uint32_t i = 0; i < rate / 8; i++) {
      vec_add_to(&lanes[i], vec_make(bits_word(low, i), bits_word(high, i)));
    }
    permute(lanes);
  }
}

/* Byte i of the sponge in half 0 or 1. */
static const uint8_t *output(const vec lanes[25], uint32_t half, uint32_t i) {
  return (const uint8_t *)&lanes[i / 8] + 8 * half + i % 8;
}

static void squeeze(uint8_t *out, const vec lanes[25], uint32_t half) {
  for (uint32_t i = 0; i < KECCAK_HASH_BYTES; i += 8) memcpy(out + i, output(lanes, half, i), 8);
}

static void hash(uint32_t rate, uint8_t *out, keccak_input input) {
  const size_t mark = scratch_mark();
  vec *lanes = scratch_take_zeroed(25 * sizeof(vec));
  const padded message = pad(input, rate, SHA3_SUFFIX);
  absorb(lanes, rate, message.blocks, message.bytes, message.bytes);
  squeeze(out, lanes, 0);
  scratch_release(mark);
}

void keccak_hash(uint8_t *out, keccak_input input) { hash(SHA3_384_RATE, out, input); }

void keccak_sha3_256(uint8_t *out, keccak_input input) { hash(SHA3_256_RATE, out, input); }

void keccak_hash_chained(uint8_t *inner_out, uint8_t *outer_out, keccak_input inner_input,
                         keccak_input outer_input) {
  enum { RATE = SHA3_384_RATE };
  const size_t mark = scratch_mark();
  vec *lanes = scratch_take_zeroed(25 * sizeof(vec));
  const padded inner = pad(inner_input, RATE, SHA3_SUFFIX);
  const padded outer = pad(outer_input, RATE, SHA3_SUFFIX);
  const uint32_t masked_at = outer_input.first_bytes + outer_input.second_bytes - KECCAK_HASH_BYTES;
  const uint32_t together = masked_at / RATE, alone = inner.blocks - together;

  absorb(lanes, RATE, alone, inner.bytes, inner.bytes);
  for (uint32_t i = 0; i < 25; i++) lanes[i] = vec_lows(lanes[i], vec_zero());
  absorb(lanes, RATE, together, inner.bytes + alone * RATE, outer.bytes);
  squeeze(inner_out, lanes, 0);

  for (uint32_t i = 0; i < KECCAK_HASH_BYTES; i++) outer.bytes[masked_at + i] ^= inner_out[i];
  const uint8_t *rest = outer.bytes + together * RATE;
  absorb(lanes, RATE, outer.blocks - together, rest, rest);
  squeeze(outer_out, lanes, 1);
  scratch_release(mark);
}

void keccak_stream(keccak *stream, const uint8_t *seed, uint32_t seed_bytes) {
  const size_t mark = scratch_mark();
  memset(stream, 0, sizeof *stream);
  const padded message =
      pad((keccak_input){seed, seed_bytes, seed, 0}, SHAKE256_RATE, SHAKE_SUFFIX);
  absorb(stream->lanes, SHAKE256_RATE, message.blocks, message.bytes, message.bytes);
  scratch_release(mark);
}

uint32_t keccak_word(keccak *stream) {
  if (stream->used_bytes == SHAKE256_RATE) {
    permute(stream->lanes);
    stream->used_bytes = 0;
  }
  uint32_t word;
  memcpy(&word, output(stream->lanes, 0, stream->used_bytes), sizeof word);
  stream->used_bytes += sizeof word;
  return word;
}
