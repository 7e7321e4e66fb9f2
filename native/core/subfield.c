#include "core/subfield.h"

#include "simd128/bits.h"

enum { R = SUBFIELD_R, HALF = (R - 1) / 2, DEGREE = SUBFIELD_DEGREE };
static const uint64_t ALL = (UINT64_C(1) << DEGREE) - 1;

/* The class of each exponent up to HALF. That of -i is the same. */
static uint8_t classes[(HALF + 8) / 8 * 8];

/* Bit i of entry k tells whether period k is a term of the product of periods 0 and i. */
static uint64_t terms[DEGREE];

/* The exponent from 0 to HALF that is i or -i, for i up to R. */
static uint32_t folded(uint32_t i) { return i <= HALF ? i : R - i; }

static NOINLINE void fill_tables(void) {
  for (uint32_t log = 0, i = 1; log < HALF; log++, i = folded(2 * i)) {
    classes[i] = (uint8_t)(log % DEGREE);
  }
  /* That product is the sum, over the w in class i, of the period of 1 + w. */
  for (uint32_t w = 1; w < R - 1; w++) {
    terms[classes[folded(w + 1)]] ^= UINT64_C(1) << classes[folded(w)];
  }
}

/* a^(2^k), for k up to DEGREE. */
static uint64_t square_times(uint64_t a, uint32_t k) { return (a << k | a >> (DEGREE - k)) & ALL; }

/* Periods j and j + i multiply to the product of periods 0 and i, rotated by j: `pairs` has those
 * j. The i go in groups, and the public table picks from the sums over each group's subsets. */
static NOINLINE uint64_t multiply(uint64_t a, uint64_t b) {
  enum { GROUP = 5, GROUPS = DEGREE / 2 / GROUP };
  uint64_t sums[GROUPS][1 << GROUP];
  for (uint32_t group = 0, i = 1; group < GROUPS; group++) {
    uint64_t *sum = sums[group];
    sum[0] = 0;
    for (uint32_t size = 1; size < 1 << GROUP; size *= 2, i++) {
      const uint64_t pairs = (a & square_times(b, DEGREE - i)) ^ (b & square_times(a, DEGREE - i));
      for (uint32_t subset = 0; subset < size; subset++) sum[size + subset] = sum[subset] ^ pairs;
    }
  }
  uint64_t product = square_times(a & b, 1);
  for (uint32_t k = 0; k < DEGREE; k++) {
    uint64_t unrotated = 0;
    UNROLL for (uint32_t group = 0; group < GROUPS; group++) {
      unrotated ^= sums[group][terms[k] >> (1 + GROUP * group) & ((1 << GROUP) - 1)];
    }
    product ^= square_times(unrotated, k);
  }
  return product;
}

void subfield_invert(vec *a) {
  if (!terms[0]) fill_tables();

  /* An odd weight means a constant term, and 1 is the sum of all the periods. */
  uint64_t element = ALL;
  for (uint32_t log = 0, i = 1; log < DEGREE; log++, i = folded(2 * i)) {
    element ^= (bits_word(a, i / 64) >> i % 64 & 1) << log;
  }

  /* element^(2^n - 1) for each n of an addition chain to DEGREE - 1, then its square. */
  const uint64_t two = multiply(square_times(element, 1), element);
  const uint64_t three = multiply(square_times(two, 1), element);
  const uint64_t five = multiply(square_times(three, 2), two);
  uint64_t power = multiply(square_times(multiply(square_times(five, 5), five), 5), five);
  for (uint32_t n = 15; n < DEGREE - 1; n *= 2) power = multiply(square_times(power, n), power);
  const uint64_t inverse = square_times(power, 1) ^ ALL;

  uint8_t *bytes = (uint8_t *)a;
  for (const uint8_t *class = classes; class < classes + sizeof classes; class += 8) {
    uint64_t byte = 0;
    UNROLL for (uint32_t bit = 8; bit-- > 0;) byte = 2 * byte + (inverse >> class[bit] & 1);
    *bytes++ = (uint8_t)byte;
  }
  a[0] = vec_or(a[0], bits_below(1));
}
