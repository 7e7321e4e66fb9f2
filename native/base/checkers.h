/* What the native test build tells its checkers. In a shipped binary all of it is empty.
 *
 * To AddressSanitizer the arena is one array, so it would miss an overrun from one allocation into
 * the next. Each allocation is therefore followed by a forbidden gap that is longer than itself.
 * It is also filled with junk, so that a result which relies on what it held comes out wrong. */
#pragma once

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define CHECKER_GAP_BYTES(bytes) (((bytes) & ~(size_t)15) + 256)
#define CHECKER_ALLOW(start, bytes) __asan_unpoison_memory_region(start, bytes)
#define CHECKER_FORBID(start, bytes) __asan_poison_memory_region(start, bytes)
#define CHECKER_SPOIL(start, bytes) __builtin_memset(start, 0xa5, bytes)
#else
#define CHECKER_GAP_BYTES(bytes) 0
#define CHECKER_ALLOW(start, bytes) ((void)0)
#define CHECKER_FORBID(start, bytes) ((void)0)
#define CHECKER_SPOIL(start, bytes) ((void)0)
#endif

/* A precondition, which the sanitized build checks and the static analyser takes as given. */
#if __has_feature(address_sanitizer) || defined(__clang_analyzer__)
#define CHECKER_REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define CHECKER_REQUIRE(condition) ((void)0)
#endif
