/* Usage: arena.run OFFSET [released]. Reads a byte at that offset from the middle one of three
 * allocations of 1,001 bytes. AddressSanitizer must report any but those within it. */
#include "base/scratch.h"
#include "harness.h"

int main(int count, char **arguments) {
  REQUIRE(count >= 2);
  scratch_take(1001);
  const size_t mark = scratch_mark();
  volatile uint8_t *middle = scratch_take(1001);
  scratch_take(1001);
  if (count > 2) scratch_release(mark);
  return middle[atoi(arguments[1])] != 0xa5;
}
