/* Seeded randomness for experiments: SplitMix64 (Steele, Lea and Flood). It is not for secrets. */
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} random_stream;

/* What a stream is for, so that the key, the error and the decoder of a trial are unrelated. */
typedef enum {
  RANDOM_KEY,
  RANDOM_ERROR,
  RANDOM_POSITIONS,
  RANDOM_DECODER,
  RANDOM_SPLITTING
} random_purpose;

static inline uint64_t random_next(random_stream *stream) {
  uint64_t z = stream->state += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/* One of the streams that branch from a stream, by its label. */
static inline random_stream random_branch(random_stream stream, uint64_t label) {
  return (random_stream){random_next(&stream) ^ label};
}

/* Any trial's stream is reached at once, so results cannot depend on how trials are shared out. */
static inline random_stream random_begin(uint64_t seed, uint64_t trial, random_purpose purpose) {
  return random_branch(random_branch((random_stream){seed}, trial), purpose);
}

/* An integer below n, for n up to 2^17. Scaling 47 bits leaves a bias below 2^-30. */
static inline uint32_t random_below(random_stream *stream, uint32_t n) {
  return (uint32_t)((random_next(stream) >> 17) * n >> 47);
}
