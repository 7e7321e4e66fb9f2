#include "simd128/bits.h"

#include "base/scratch.h"

vec *bits_new(uint32_t bits) { return scratch_take_zeroed((bits / 128 + 3) * sizeof(vec)); }

vec *bits_from_bytes(const void *bytes, uint32_t bits) {
  vec *a = memcpy(bits_new(bits), bytes, (bits + 7) / 8);
  bits_trim(a, bits);
  return a;
}

void bits_trim(vec *a, uint32_t bits) {
  a[bits / 128] = vec_and(a[bits / 128], bits_below(bits % 128));
  a[bits / 128 + 1] = vec_zero();
}

NOINLINE void bits_add_vectors(vec *out, const void *a, uint32_t count) {
  const uint8_t *bytes = a;
  for (const vec *end = out + count / 4 * 4; out != end; out += 4, bytes += 64) {
    UNROLL for (uint32_t i = 0; i < 4; i++) vec_add_to(&out[i], vec_load(bytes + 16 * i));
  }
  for (uint32_t i = 0; i < count % 4; i++) vec_add_to(&out[i], vec_load(bytes + 16 * i));
}

NOINLINE void bits_add(vec *out, uint32_t to, const vec *a, uint32_t from, uint32_t count) {
  /* Bring the destination to a byte boundary. */
  uint8_t *bytes = (uint8_t *)out + to / 8;
  const uint32_t room = 8 - to % 8, head = count < room ? count : room;
  *bytes++ ^= (uint8_t)((vec_low(bits_load(a, from)) & ((1u << head) - 1)) << to % 8);
  from += head;
  count -= head;

  const uint32_t shift = from % 8;
  const uint8_t *source = (const uint8_t *)a + from / 8;
  for (; count >= 128; count -= 128, bytes += 16, source += 16) {
    vec_store(bytes, vec_xor(vec_load(bytes), bits_load(source, shift)));
  }
  const vec tail = vec_and(bits_load(source, shift), bits_below(count));
  vec_store(bytes, vec_xor(vec_load(bytes), tail));
}

vec *bits_repeat(const vec *a, uint32_t period, uint32_t bits) {
  vec *out = memcpy(bits_new(bits), a, (period + 7) / 8);
  for (uint32_t at = period; at < bits; at += period) {
    bits_add(out, at, a, 0, bits - at < period ? bits - at : period);
  }
  return out;
}

void bits_add_reversed(vec *out, uint32_t to, const vec *a, uint32_t from, uint32_t count) {
  const size_t mark = scratch_mark();
  const uint32_t end = bits_vectors(from + count), vectors = end - from / 128;
  vec *reversed = bits_new(128 * vectors);
  for (uint32_t i = 0; i < vectors; i++) {
    vec x = vec_reverse_bytes(a[end - 1 - i]);
    UNROLL for (uint32_t bit = 0; bit < 3; bit++) {
      x = vec_choose(vec_pattern(bit), vec_shl64(x, 1u << bit), vec_shr64(x, 1u << bit));
    }
    reversed[i] = x;
  }
  bits_add(out, to, reversed, 128 * end - from - count, count);
  scratch_release(mark);
}
