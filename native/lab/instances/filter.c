#include "lab/instances/filter.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

bool filter_passes_block(uint32_t r, uint32_t d, uint32_t filter, const uint32_t *block) {
  const size_t mark = scratch_mark();
  uint8_t *multiplicities = scratch_take_zeroed(r / 2 + 1);
  bool failed = false;
  for (uint32_t i = 1; i < d && !failed; i++) {
    for (uint32_t j = 0; j < i; j++) {
      const uint32_t apart = sparse_wrap(r, block[i] + r - block[j]);
      failed |= ++multiplicities[apart < r - apart ? apart : r - apart] == filter;
    }
  }
  scratch_release(mark);
  return !failed;
}

bool filter_passes_between(uint32_t r, uint32_t d, uint32_t filter, const uint32_t *h) {
  const size_t mark = scratch_mark();
  uint8_t *multiplicities = scratch_take_zeroed(r);
  bool failed = false;
  for (uint32_t i = 0; i < d && !failed; i++) {
    for (uint32_t j = d; j < 2 * d; j++) {
      failed |= ++multiplicities[sparse_wrap(r, h[i] + r - h[j])] == filter;
    }
  }
  scratch_release(mark);
  return !failed;
}
