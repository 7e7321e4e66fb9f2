/* What the native test programs share. Arguments come from abi_reserve, as they do in the runtime,
 * so that each has forbidden bytes after it. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bike.h"

#define REQUIRE(condition) require(condition, __FILE__, __LINE__, #condition)

static inline void require(bool holds, const char *file, int line, const char *text) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  abort();
}

static inline uint8_t *copy_of(const void *source, uint32_t bytes) {
  return memcpy(abi_reserve(bytes), source, bytes);
}

static inline uint32_t bit_at(const uint8_t *bytes, uint32_t i) {
  return (uint32_t)bytes[i / 8] >> i % 8 & 1;
}

static inline void flip_bit(uint8_t *bytes, uint32_t i) { bytes[i / 8] ^= (uint8_t)(1 << i % 8); }

/* The ones among bits `from` to `to` - 1. */
static inline uint32_t ones(const uint8_t *bytes, uint32_t from, uint32_t to) {
  uint32_t count = 0;
  for (uint32_t i = from; i < to; i++) count += bit_at(bytes, i);
  return count;
}

/* A parameter set, by a number from 0 to SETS - 1. */
enum { SETS = 6 };

typedef struct {
  uint32_t level;
  bike_version version;
  bike_layout layout; /* the one that the version exports */
  uint32_t public_key_bytes, key_bytes, ciphertext_bytes;
} set;

static inline set set_at(uint32_t index) {
  const uint32_t level = 1 + 2 * (index % 3);
  return (set){level,
               index < 3 ? BIKE_V5_1 : BIKE_V5_2,
               index < 3 ? BIKE_LAYOUT_LIBOQS : BIKE_LAYOUT_V5_2,
               bike_public_key_bytes(level),
               bike_working_key_bytes(level),
               bike_ciphertext_bytes(level)};
}
