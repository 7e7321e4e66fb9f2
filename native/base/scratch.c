#include "base/scratch.h"

#include <string.h>

#include "base/abi.h"
#include "base/checkers.h"

#ifndef SCRATCH_BYTES
#define SCRATCH_BYTES (768 * 1024)
#endif

static _Alignas(64) uint8_t arena[SCRATCH_BYTES];
static size_t used;
static size_t peak;

void *scratch_take(size_t bytes) {
  if (bytes > SCRATCH_BYTES - used) __builtin_trap();
  uint8_t *start = arena + used;
  used += (bytes + 15) & ~(size_t)15;
  CHECKER_ALLOW(start, bytes);
  CHECKER_SPOIL(start, bytes);
  used += CHECKER_GAP_BYTES(bytes);
  CHECKER_REQUIRE(used <= SCRATCH_BYTES);
  CHECKER_FORBID(start + bytes, (size_t)(arena + used - start) - bytes);
  if (used > peak) peak = used;
  return start;
}

void *scratch_take_zeroed(size_t bytes) { return memset(scratch_take(bytes), 0, bytes); }

size_t scratch_mark(void) { return used; }

void scratch_release(size_t mark) {
  CHECKER_FORBID(arena + mark, used - mark);
  used = mark;
}

/* Only WebAssembly can name its stack. It is idle here: abi_wipe is an entry point with no frame.
 */
static void wipe_stack(void) {
#ifdef __wasm__
  extern uint8_t __stack_low[], __stack_high[];
  uint8_t *volatile low = __stack_low;
  memset(low, 0, (size_t)(__stack_high - __stack_low));
#endif
}

uint8_t *abi_reserve(uint32_t bytes) { return scratch_take(bytes); }

uint32_t abi_wipe(void) {
  const uint32_t wiped = (uint32_t)peak;
  CHECKER_ALLOW(arena, peak);
  memset(arena, 0, peak);
  CHECKER_FORBID(arena, peak);
  used = peak = 0;
  wipe_stack();
  return wiped;
}
