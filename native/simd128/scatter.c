#include "simd128/scatter.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* GROUPS fours share each load and store of the output. */
enum { PAGE_VECTORS = 16, PAGE_BITS = 128 * PAGE_VECTORS, GROUPS = 4 };

/* For each i below count, the OR of values[j] in those bytes where keys[j] is first + i * step. */
static NOINLINE void match(vec *out, uint32_t count, const uint32_t keys[4], const vec values[4],
                           vec first, uint32_t step) {
  vec key[4], value[4];
  UNROLL for (uint32_t j = 0; j < 4; j++) {
    key[j] = vec_splat8(keys[j]);
    value[j] = values[j];
  }
  for (uint32_t i = 0; i < count; i++) {
    const vec wanted = vec_or(first, vec_splat8(i * step));
    vec found = vec_zero();
    UNROLL for (uint32_t j = 0; j < 4; j++) {
      found = vec_or(found, vec_and(vec_equal8(key[j], wanted), value[j]));
    }
    out[GROUPS * i] = found;
  }
}

static NOINLINE void visit(vec *out, uint32_t pages, const vec *tables, const vec *subsets) {
  for (; pages > 0; pages--, out += PAGE_VECTORS, tables += GROUPS) {
    vec table[GROUPS];
    UNROLL for (uint32_t g = 0; g < GROUPS; g++) table[g] = tables[g];
    UNROLL for (uint32_t i = 0; i < PAGE_VECTORS; i++) {
      vec x = out[i];
      UNROLL for (uint32_t g = 0; g < GROUPS; g++) {
        x = vec_or(x, vec_unions(table[g], subsets[GROUPS * i + g]));
      }
      out[i] = x;
    }
  }
}

vec *scatter_positions(uint32_t bits, const uint32_t *positions, uint32_t count) {
  const uint32_t pages = (bits + PAGE_BITS - 1) / PAGE_BITS;
  vec *out = bits_new(pages * PAGE_BITS);
  const size_t mark = scratch_mark();
  vec *subsets = scratch_take(GROUPS * PAGE_VECTORS * sizeof(vec));
  vec *tables = scratch_take(GROUPS * pages * sizeof(vec));
  const vec byte_indices = vec_make(0x0706050403020100, 0x0f0e0d0c0b0a0908);

  for (uint32_t next = 0; next < count;) {
    for (uint32_t g = 0; g < GROUPS; g++) {
      uint32_t byte[4], page[4];
      vec member[4], bit_in_subsets[4];
      for (uint32_t j = 0; j < 4; j++, next++) {
        const uint32_t position = next < count ? positions[next] : bits;
        const uint32_t bit = (1u << (position & 7)) & ct_less(position, bits);
        byte[j] = position >> 3;
        page[j] = position / PAGE_BITS;
        member[j] = vec_splat8(1u << j);
        bit_in_subsets[j] = vec_and(vec_splat8(bit), vec_pattern(3 + j));
      }
      match(subsets + g, PAGE_VECTORS, byte, member, byte_indices, 16);
      match(tables + g, pages, page, bit_in_subsets, vec_zero(), 1);
    }
    visit(out, pages, tables, subsets);
  }
  scratch_release(mark);
  return out;
}
