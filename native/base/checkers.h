/* What the native test builds tell their checkers. In a shipped binary all of it is empty.
 *
 * To AddressSanitizer the arena is one array, so it would miss an overrun from one allocation into
 * the next. Valgrind reports each branch and address that depends on "undefined" bytes, which is
 * how tests/assurance/native/secrets.c marks secrets. */
#pragma once

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { CHECKER_GAP_BYTES = 64 }; /* forbidden room after each allocation */
#define CHECKER_ALLOW(start, bytes) __asan_unpoison_memory_region(start, bytes)
#define CHECKER_FORBID(start, bytes) __asan_poison_memory_region(start, bytes)
#else
enum { CHECKER_GAP_BYTES = 0 };
#define CHECKER_ALLOW(start, bytes) ((void)0)
#define CHECKER_FORBID(start, bytes) ((void)0)
#endif

/* A precondition, which the sanitized build checks and the static analyser takes as given. */
#if __has_feature(address_sanitizer) || defined(__clang_analyzer__)
#define CHECKER_REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define CHECKER_REQUIRE(condition) ((void)0)
#endif

#ifdef CHECKER_VALGRIND
#include <valgrind/memcheck.h>
#define CHECKER_UNDEFINED(start, bytes) ((void)VALGRIND_MAKE_MEM_UNDEFINED(start, bytes))
#define CHECKER_DEFINED(start, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(start, bytes))
#else
#define CHECKER_UNDEFINED(start, bytes) ((void)0)
#define CHECKER_DEFINED(start, bytes) ((void)0)
#endif
