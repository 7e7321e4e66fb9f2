/* Lets a script talk to Valgrind from any JavaScript shell, since they can all read a file. This
 * library is preloaded, and watches for a read that begins with MAGIC. It overwrites the next eight
 * bytes with the number of reports so far, and marks all the rest as undefined. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

static const char MAGIC[8] = {'v', 'a', 'l', 'g', 'r', 'i', 'n', 'd'};

static void answer(uint8_t *bytes, size_t length) {
  const uint64_t reports = VALGRIND_COUNT_ERRORS;
  const size_t header = sizeof MAGIC + sizeof reports;
  if (length < header || memcmp(bytes, MAGIC, sizeof MAGIC) != 0) return;
  memcpy(bytes + sizeof MAGIC, &reports, sizeof reports);
  (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes + header, length - header);
}

ssize_t read(int file, void *bytes, size_t room) {
  const ssize_t length = ((__typeof__(read) *)dlsym(RTLD_NEXT, "read"))(file, bytes, room);
  if (length > 0) answer(bytes, (size_t)length);
  return length;
}

size_t fread(void *items, size_t size, size_t room, FILE *file) {
  const size_t count = ((__typeof__(fread) *)dlsym(RTLD_NEXT, "fread"))(items, size, room, file);
  answer(items, count * size);
  return count;
}
