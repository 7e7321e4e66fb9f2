#include "simd128/twiddles.h"

#include "simd128/fft.h"

/* A Cantor basis: v_0 = 1 and v_i^2 + v_i = v_(i-1), in the tower of field.h with c = v_7. A root
 * of t^2 + t = c is therefore c with its coordinates moved up by one. */
static const uint16_t CANTOR[16] = {0x0001, 0x0006, 0x0002, 0x000a, 0x0010, 0x006c, 0x002a, 0x00ae,
                                    0x0100, 0x06c0, 0x02aa, 0x0ae6, 0x10a4, 0x6c92, 0x2ad0, 0xaeec};

/* The constant of a residue at depth q is v_q plus v_(q-j) for each depth j at which it took the
 * upper branch. A path records which address bit holds each of those choices. */
enum { ALWAYS = 0xfe, NEVER = 0xff };
typedef struct {
  uint8_t address_bit[16];
} path;

/* The lanes of an element that took the upper branch. */
static vec branch_lanes(uint32_t address_bit, uint32_t element) {
  if (address_bit < LANE_ADDRESS_BITS) return vec_pattern(address_bit);
  if (address_bit == NEVER) return vec_zero();
  const bool taken = address_bit == ALWAYS || element >> (address_bit - LANE_ADDRESS_BITS) & 1;
  return taken ? vec_ones() : vec_zero();
}

static NOINLINE void constant_at(gf65536 *out, const path *p, uint32_t depth, uint32_t element) {
  vec *planes = memset(out, 0, sizeof *out);
  for (uint32_t j = 0; j <= depth; j++) {
    const vec lanes = branch_lanes(p->address_bit[j], element);
    for (uint32_t bits = CANTOR[depth - j]; bits; bits &= bits - 1) {
      vec_add_to(&planes[__builtin_ctz(bits)], lanes);
    }
  }
}

/* The free layer defines y, lane by lane, as its own t = v_8 + w, whose c is that of depth 7. So
 * a + b v_8 is (a + b w) + b y. */
static NOINLINE void factor_at(gf65536_multiplier *out, gf256_multiplier *c, const path *p,
                               uint32_t depth, uint32_t element) {
  gf65536 t, y, parent;
  constant_at(&t, p, depth, element);
  constant_at(&y, p, FREE_DEPTH, element);
  constant_at(&parent, p, FREE_DEPTH - 1, element);
  gf256_prepare(c, &y.low);
  gf256_multiply_add(&t.low, &t.low, &t.high, c);
  gf256_prepare(c, &parent.low);
  gf65536_prepare(out, &t, c);
}

static void fill(uint32_t k, twiddles next) {
  /* Depth 0 is the 1 of s_k + 1. Free layers keep only their lower branch. */
  path p = {{ALWAYS, NEVER, NEVER, (uint8_t)(k - FREE_DEPTH), NEVER, [FREE_DEPTH] = NEVER}};
  for (uint32_t depth = FIRST_DEPTH; depth <= k; depth++) {
    if (depth == FREE_DEPTH) continue;
    const uint32_t pair_bit = fft_pair_bit(k, depth);
    for (uint32_t j = 0; j < depth; j++) {
      if (p.address_bit[j] == pair_bit) p.address_bit[j] = (uint8_t)(k - depth); /* an exchange */
    }
    if (depth < k) p.address_bit[depth] = (uint8_t)pair_bit;

    for (uint32_t pair = 0; pair < fft_pairs(k); pair++) {
      const uint32_t element = fft_lower(pair, fft_distance(k, depth));
      gf65536 t;
      gf256_multiplier c;
      if (depth < FREE_DEPTH) {
        constant_at(&t, &p, depth, element);
        gf256_prepare(next.narrow++, &t.low);
      } else if (depth < k) {
        factor_at(next.wide++, &c, &p, depth, element);
      } else {
        factor_at(&next.leaves[pair].constant, &next.leaves[pair].c, &p, depth - 1, element);
      }
    }
  }
}

NOINLINE const twiddles *twiddles_for(uint32_t k) {
  enum { SIZES = FFT_MAX_LOG - FFT_MIN_LOG + 1, PAIRS = (1 << SIZES) - 1 };
  enum { NARROW_LAYERS = FREE_DEPTH - FIRST_DEPTH, WIDE_LAYERS = FFT_MAX_LOG - 1 - FREE_DEPTH };
  static gf256_multiplier narrow[PAIRS * NARROW_LAYERS];
  static gf65536_multiplier wide[PAIRS * WIDE_LAYERS];
  static fft_leaf leaves[PAIRS];
  static twiddles tables[SIZES];

  twiddles *table = &tables[k - FFT_MIN_LOG];
  if (!table->narrow) {
    const uint32_t before = fft_pairs(k) - 1; /* the pairs of all smaller sizes */
    *table =
        (twiddles){narrow + before * NARROW_LAYERS, wide + before * WIDE_LAYERS, leaves + before};
    fill(k, *table);
  }
  return table;
}
