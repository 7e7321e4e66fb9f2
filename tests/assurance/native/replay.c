/* Replays recorded calls on the native build, and compares their results. memory.check.ts writes
 * the plan: for each call its name, result and number of arguments, and then each argument as
 *
 *   value NUMBER -       a scalar
 *   in LENGTH FILE       an input, and the file that holds it
 *   out LENGTH FILE      an output, and the file that holds what it must become */
#include <dlfcn.h>

#include "harness.h"

enum { MAX_ARGUMENTS = 6, MAX_WORD = 4096, NO_RESULT = -1 };

/* Integers and pointers travel in the same registers, so this type serves every export. */
typedef uint32_t any_export(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

static uint8_t *read_into(uint8_t *bytes, uint32_t length, const char *path) {
  FILE *file = fopen(path, "rb");
  REQUIRE(file && fread(bytes, 1, length, file) == length && fclose(file) == 0);
  return bytes;
}

__attribute__((no_sanitize("function"))) static void replay(FILE *plan, const char *name) {
  uintptr_t a[MAX_ARGUMENTS] = {0};
  uint8_t *expected[MAX_ARGUMENTS] = {0};
  uint32_t numbers[MAX_ARGUMENTS], count;
  int32_t result;
  REQUIRE(fscanf(plan, "%d %u", &result, &count) == 2 && count <= MAX_ARGUMENTS);
  for (uint32_t i = 0; i < count; i++) {
    char kind[8], path[MAX_WORD];
    REQUIRE(fscanf(plan, "%7s %u %4095s", kind, &numbers[i], path) == 3);
    a[i] = strcmp(kind, "value") == 0 ? numbers[i] : (uintptr_t)abi_reserve(numbers[i]);
    if (strcmp(kind, "in") == 0) read_into((uint8_t *)a[i], numbers[i], path);
    if (strcmp(kind, "out") != 0) continue;
    memset((uint8_t *)a[i], 0, numbers[i]); /* as a refused call leaves it */
    expected[i] = read_into(malloc(numbers[i]), numbers[i], path);
  }

  any_export *function = (any_export *)dlsym(dlopen(NULL, RTLD_NOW), name);
  REQUIRE(function);
  const uint32_t returned = function(a[0], a[1], a[2], a[3], a[4], a[5]);
  REQUIRE(result == NO_RESULT || returned == (uint32_t)result);
  for (uint32_t i = 0; i < count; i++) {
    REQUIRE(!expected[i] || memcmp((uint8_t *)a[i], expected[i], numbers[i]) == 0);
    free(expected[i]);
  }
  abi_wipe();
}

int main(int count, char **arguments) {
  REQUIRE(count == 2);
  FILE *plan = fopen(arguments[1], "r");
  uint32_t calls = 0;
  for (char name[MAX_WORD]; fscanf(plan, "%4095s", name) == 1; calls++) replay(plan, name);
  printf("%u calls\n", calls);
  return fclose(plan);
}
