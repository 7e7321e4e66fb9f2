/* Where speed or size depends on what the compiler unrolls and inlines, the code says so. */
#pragma once

/* For a function whose arguments are constants at every call, and must fold. */
#define INLINE static inline __attribute__((always_inline))

/* For a kernel that is too large to copy, or needs the registers to itself. */
#define NOINLINE __attribute__((noinline))

/* Before a loop with a constant count, so that its arrays become registers. */
#define UNROLL _Pragma("GCC unroll 32")
