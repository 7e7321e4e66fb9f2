#include "simd128/palindrome.h"

#include "base/scratch.h"
#include "simd128/bits.h"
#include "simd128/product.h"

/* Suffix sums need a running carry, so the two factors go side by side, one in each half. */
static NOINLINE void to_powers_of_y(uint32_t vectors, vec *a, vec *b) {
  const size_t mark = scratch_mark();
  const uint32_t count = 2 * vectors;
  vec *words = scratch_take(count * sizeof(vec));
  for (uint32_t i = 0; i < vectors; i++) {
    words[2 * i] = vec_lows(a[i], b[i]);
    words[2 * i + 1] = vec_highs(a[i], b[i]);
  }

  vec sums[6] = {0};
  for (uint32_t i = count; i-- > 0;) {
    vec word = words[i];
    UNROLL for (uint32_t bit = 0; bit < 6; bit++) {
      vec sum = vec_xor(vec_and(word, vec_pattern(bit)), vec_shl64(sums[bit], 64 - (2u << bit)));
      UNROLL for (uint32_t step = bit + 1; step < 6; step++) {
        vec_add_to(&sum, vec_shr64(sum, 1u << step));
      }
      word = vec_or(vec_and_not(word, vec_pattern(bit)), sum);
      sums[bit] = sum;
    }
    words[i] = word;
  }
  for (uint32_t stride = 1; 3 * stride < count; stride *= 2) {
    for (uint32_t first = stride; first < 2 * stride; first++) {
      vec sum = vec_zero();
      for (int32_t i = (int32_t)(first + ((count - 1 - first) & (0u - 2 * stride))); i > 0;
           i -= (int32_t)(2 * stride)) {
        words[i] = sum = vec_xor(sum, words[i]);
      }
    }
  }

  for (uint32_t i = 0; i < vectors; i++) {
    a[i] = vec_lows(words[2 * i], words[2 * i + 1]);
    b[i] = vec_highs(words[2 * i], words[2 * i + 1]);
  }
  scratch_release(mark);
}

static NOINLINE void from_powers_of_y(uint32_t vectors, vec *f) {
  for (uint32_t stride = 1u << (31 - __builtin_clz(vectors)); stride > 0; stride /= 2) {
    /* The step skips to the next index that has the stride's bit set. */
    for (uint32_t i = stride; i + 2 * stride < vectors; i = (i + 1) | stride) {
      vec_add_to(&f[i], f[i + 2 * stride]);
    }
  }
  /* From the top down, each pass remembers the vector above as it was before that pass. */
  vec above[7] = {0};
  for (uint32_t i = vectors; i-- > 0;) {
    vec x = f[i];
    UNROLL for (uint32_t bit = 7; bit-- > 0;) {
      const vec middle = vec_middle(x, above[bit]);
      const vec moved = bit == 6 ? above[bit]
                        : bit == 5
                            ? middle
                            : vec_or(vec_shr64(x, 2u << bit), vec_shl64(middle, 64 - (2u << bit)));
      above[bit] = x;
      vec_add_to(&x, vec_and(moved, vec_pattern(bit)));
    }
    f[i] = x;
  }
}

vec *palindrome_multiply(uint32_t bits, const vec *a, const vec *b) {
  vec *a_in_y = bits_from_bytes(a, bits), *b_in_y = bits_from_bytes(b, bits);
  to_powers_of_y(bits_vectors(bits), a_in_y, b_in_y);
  const spectrum a_values = product_transform(bits, a_in_y);
  const multiplier b_values = product_prepare(bits, b_in_y);
  vec *product = product_dot(bits, &a_values, &b_values, 1);
  from_powers_of_y(bits_vectors(2 * bits - 1), product);
  return product;
}
