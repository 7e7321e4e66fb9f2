/* Working memory: one fixed arena, used as a stack. There is no heap.
 *
 * A function takes a mark, allocates, and releases to the mark before it returns. Released memory
 * keeps its secrets until abi_wipe. Sizes must be public. */
#pragma once

#include <stddef.h>

/* Uninitialised, 16-byte aligned memory. Traps when the arena is full. */
void *scratch_take(size_t bytes);

/* The same, zeroed. */
void *scratch_take_zeroed(size_t bytes);

size_t scratch_mark(void);

/* Frees all that was taken since the mark. */
void scratch_release(size_t mark);
