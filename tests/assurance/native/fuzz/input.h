/* Reads choices from a fuzzer's input. Past its end every byte is zero. */
#pragma once

#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
  const uint8_t *next;
  size_t left;
} input;

static inline uint8_t input_byte(input *in) {
  if (in->left == 0) return 0;
  in->left--;
  return *in->next++;
}

/* A number from low to high, from as few bytes as cover the range. */
static inline uint32_t input_range(input *in, uint32_t low, uint32_t high) {
  uint64_t x = 0;
  for (uint32_t span = high - low; span > 0; span >>= 8) x = x << 8 | input_byte(in);
  return low + (uint32_t)(x % ((uint64_t)high - low + 1));
}

static inline void input_fill(input *in, uint8_t *bytes, uint32_t length) {
  for (uint32_t i = 0; i < length; i++) bytes[i] = input_byte(in);
}

/* Spoils valid bytes with the rest of the input, since noise alone would never come near them. */
static inline void input_spoil(input *in, uint8_t *bytes, uint32_t length) {
  enum { FLIP_BITS, COPY_WORDS, WRITE_RUN, REPEAT };
  const uint32_t manner = input_range(in, FLIP_BITS, REPEAT);
  uint32_t edits = input_range(in, 0, 255);
  if (edits < 192) edits %= 4;
  if (manner == REPEAT) {
    for (uint32_t i = 0; i < length; i++) bytes[i] = in->left ? in->next[i % in->left] : 0;
    return;
  }
  for (uint32_t at = input_range(in, 0, length - 1); edits > 0; edits--) {
    if (manner == FLIP_BITS) flip_bit(bytes, input_range(in, 0, 8 * length - 1));
    if (manner == WRITE_RUN) bytes[at++ % length] = input_byte(in);
    if (manner == COPY_WORDS) {
      const uint32_t from = input_range(in, 0, length / 4 - 1), to = (from + 1 + at % 8) * 4;
      if (to + 4 <= length) memcpy(bytes + to, bytes + 4 * from, 4);
    }
  }
}
