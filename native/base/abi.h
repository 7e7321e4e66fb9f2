/* What every binary exports to its host: room for arguments, and the wipe that ends a call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The linker exports exactly the functions that carry this mark. */
#define ABI_EXPORT __attribute__((visibility("default"), used))

/**
 * Reserves zeroed, 16-byte aligned memory for one argument. It lasts until abi_wipe.
 *
 * @param bytes How much. More than the binary's fixed memory holds is a trap.
 */
ABI_EXPORT uint8_t *abi_reserve(uint32_t bytes);

/**
 * Zeroes all that a call may have written (arguments, scratch and stack) and frees it.
 *
 * @return The most bytes of arguments and scratch that were in use at once.
 */
ABI_EXPORT uint32_t abi_wipe(void);
