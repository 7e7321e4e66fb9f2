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

#define ROTATE(x, bits) ((x) << (bits) | (x) >> (64 - (bits)) % 64)

#define LANE uint64_t
#define PERMUTE permute
#include "core/keccak_permutation.h"

/* A lane of each of two sponges. */
typedef uint64_t lane_pair __attribute__((vector_size(16)));

#define LANE lane_pair
#define PERMUTE permute_two
#include "core/keccak_permutation.h"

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

static NOINLINE void absorb(uint64_t lanes[25], uint32_t rate, const uint8_t *bytes,
                            uint32_t blocks) {
  for (; blocks > 0; blocks--, bytes += rate) {
    for (uint32_t i = 0; i < rate / 8; i++) lanes[i] ^= bits_word(bytes, i);
    permute(lanes);
  }
}

/* Starts a sponge, and absorbs a whole message. */
static void absorb_all(uint64_t lanes[25], uint32_t rate, uint8_t suffix, keccak_input input) {
  const size_t mark = scratch_mark();
  const padded message = pad(input, rate, suffix);
  absorb(memset(lanes, 0, 25 * sizeof *lanes), rate, message.bytes, message.blocks);
  scratch_release(mark);
}

static void hash(uint32_t rate, uint8_t *out, keccak_input input) {
  uint64_t lanes[25];
  absorb_all(lanes, rate, SHA3_SUFFIX, input);
  memcpy(out, lanes, KECCAK_HASH_BYTES);
}

void keccak_hash(uint8_t *out, keccak_input input) { hash(SHA3_384_RATE, out, input); }

void keccak_sha3_256(uint8_t *out, keccak_input input) { hash(SHA3_256_RATE, out, input); }

void keccak_hash_chained(uint8_t *inner_out, uint8_t *outer_out, keccak_input inner_input,
                         keccak_input outer_input) {
  enum { RATE = SHA3_384_RATE };
  const size_t mark = scratch_mark();
  const padded inner = pad(inner_input, RATE, SHA3_SUFFIX);
  const padded outer = pad(outer_input, RATE, SHA3_SUFFIX);
  const uint32_t masked_at = outer_input.first_bytes + outer_input.second_bytes - KECCAK_HASH_BYTES;
  const uint32_t together = masked_at / RATE;

  /* Both start together, for as many blocks as the outer has before the inner hash is needed. */
  lane_pair both[25] = {0};
  for (uint32_t block = 0; block < together; block++) {
    for (uint32_t i = 0, word = block * RATE / 8; i < RATE / 8; i++, word++) {
      both[i] ^= (lane_pair){bits_word(inner.bytes, word), bits_word(outer.bytes, word)};
    }
    permute_two(both);
  }

  uint64_t lanes[25];
  for (uint32_t i = 0; i < 25; i++) lanes[i] = both[i][0];
  absorb(lanes, RATE, inner.bytes + together * RATE, inner.blocks - together);
  memcpy(inner_out, lanes, KECCAK_HASH_BYTES);

  for (uint32_t i = 0; i < KECCAK_HASH_BYTES; i++) outer.bytes[masked_at + i] ^= inner_out[i];
  for (uint32_t i = 0; i < 25; i++) lanes[i] = both[i][1];
  absorb(lanes, RATE, outer.bytes + together * RATE, outer.blocks - together);
  memcpy(outer_out, lanes, KECCAK_HASH_BYTES);
  scratch_release(mark);
}

void keccak_stream(keccak *stream, const uint8_t *seed, uint32_t seed_bytes) {
  absorb_all(stream->lanes, SHAKE256_RATE, SHAKE_SUFFIX, (keccak_input){seed, seed_bytes, seed, 0});
  stream->used_bytes = 0;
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
