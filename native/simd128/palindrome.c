#include "simd128/palindrome.h"

#include "simd128/bits.h"

/* Vectors go in fours, and so a pass on one of the lowest nine bits of the index is the same for
 * each four. */
enum { SHORT_PASSES = 9 };

/* To each coefficient whose index has a constant bit set, or clear, adds the next such one that
 * agrees with it in all lower bits. `flip` is zero for the former, and all ones for the latter. */
INLINE void run_short_pass(vec *f, uint32_t vectors, uint32_t bit, bool set) {
  for (const vec *end = f + vectors; f < end; f += 4) {
    UNROLL for (uint32_t i = 0; i < 4; i++) {
      const uint8_t *bytes = (const uint8_t *)(f + i) + (2u << bit) / 8;
      const vec next = bit < 2 ? bits_load(bytes, 2u << bit) : vec_load(bytes);
      if (bit >= 7) {
        if ((i >> (bit - 7) & 1) == set) vec_add_to(&f[i], next);
      } else {
        vec_add_to(&f[i],
                   set ? vec_and(next, vec_pattern(bit)) : vec_and_not(next, vec_pattern(bit)));
      }
    }
  }
}

/* The same for a higher bit, which divides the vectors into runs. */
static NOINLINE void run_long_pass(vec *f, uint32_t vectors, uint32_t run, bool set) {
  for (uint32_t at = set ? run : 0; at + 2 * run < vectors; at += 2 * run) {
    const uint32_t left = vectors - at - 2 * run;
    bits_add_vectors(f + at, f + at + 2 * run, left < run ? left : run);
  }
}

NOINLINE vec *palindrome_to_powers(uint32_t bits, const vec *half) {
  const uint32_t vectors = bits_vectors(bits);
  vec *f = memcpy(bits_new(bits + 8 * 128), half, vectors * sizeof(vec));
  bits_trim(f, bits);
  for (vec *v = f; v < f + vectors; v++) vec_add_to(v, bits_load(v, 2));
  UNROLL for (uint32_t bit = 0; bit < SHORT_PASSES; bit++) run_short_pass(f, vectors, bit, false);
  for (uint32_t run = 4; 2 * run < vectors; run *= 2) run_long_pass(f, vectors, run, false);
  return f;
}

NOINLINE void palindrome_from_powers(uint32_t bits, vec *f) {
  const uint32_t vectors = bits_vectors(bits);
  for (uint32_t run = 1u << (31 - __builtin_clz(vectors)); run >= 4; run /= 2) {
    run_long_pass(f, vectors, run, true);
  }
  UNROLL for (uint32_t bit = SHORT_PASSES; bit-- > 0;) run_short_pass(f, vectors, bit, true);
}
