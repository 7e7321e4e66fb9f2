/* Misuses scratch memory on purpose, which AddressSanitizer must report. */
#include "base/scratch.h"
#include "harness.h"

int main(int count, char **arguments) {
  REQUIRE(count == 2);
  volatile uint8_t *first = scratch_take(32);
  const size_t mark = scratch_mark();
  volatile uint8_t *second = scratch_take(32);
  if (strcmp(arguments[1], "overrun") == 0) return first[32];
  scratch_release(mark);
  return second[0];
}
