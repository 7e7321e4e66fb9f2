/* Inversion: by addition chains (chain.c), divsteps (divsteps.c) and jumps (jump.c).
 *
 * None of these checks that an inverse exists. Without one, the result is some other polynomial. */
#pragma once

#include "core/inverse.h" /* so that the bindings get inverse_operation's constants */
#include "lab/ring/ring.h"

/** The counts of operations, to which every function adds as it works. */
enum {
  LAB_COUNT_MULTIPLICATIONS,
  LAB_COUNT_SQUARINGS,    /* plain ones */
  LAB_COUNT_PERMUTATIONS, /* k-squarings */
  LAB_COUNT_DIVSTEPS,
  LAB_COUNT_UPDATES, /* passes over f, g, v and w */
  LAB_COUNT_JUMPS,   /* nodes of the recursion */
  LAB_COUNTS,
};

/** A link of a chain makes value i + 1 = left^(2^k) right. Value 0 is the input. */
enum {
  LAB_LINK_LEFT,
  LAB_LINK_RIGHT, /* LAB_NO_VALUE for no product */
  LAB_LINK_K,
  LAB_LINK_FIELDS,
  LAB_MAX_LINKS = 40,
  LAB_NO_VALUE = LAB_MAX_LINKS,
};

/** What lab_invert_production reports of each step (core/inverse.h). */
enum { LAB_PRODUCTION_OPERATION, LAB_PRODUCTION_K, LAB_PRODUCTION_N, LAB_PRODUCTION_FIELDS };

enum {
  LAB_MAX_STEP_SIZE = 128, /* two chunks, and the widest bus of Racing BIKE */
  LAB_MAX_LEAF = 63,       /* a leaf's matrix has one more coefficient than it has steps */
  LAB_CONTROL_SWAP = 1,
  LAB_CONTROL_ADD = 2,
};

/** A node's record: these words, then its matrix by rows, each entry in steps / 32 + 1 words. */
enum {
  LAB_NODE_DEPTH,
  LAB_NODE_START,
  LAB_NODE_STEPS,
  LAB_NODE_DELTA_BEFORE,
  LAB_NODE_DELTA,
  LAB_NODE_FIELDS,
};

/**
 * Makes the inverted map of a k-squaring (Drucker, Gueron and Kostic: Fast polynomial inversion,
 * Algorithm 4).
 *
 * @param r The block length.
 * @param k How many squarings.
 * @param[out] map [public, r] Bit i of a^(2^k) is bit map[i] of a.
 */
ABI_EXPORT void lab_squaring_map(uint32_t r, uint32_t k, uint16_t *map);

/**
 * Runs a chain.
 *
 * @param r The block length.
 * @param length How many links, up to LAB_MAX_LINKS.
 * @param threshold A k below this is done by k plain squarings.
 * @param map_count 0 to permute on the fly, or the number of links whose k reaches the threshold.
 * @param kept 1 for the last value alone, or length for every link's.
 * @param[out] values [public, kept * lab_bytes(r)] One after another.
 * @param[in,out] counts [public, LAB_COUNTS] The work so far.
 * @param[in] a [public, lab_bytes(r)] Value 0.
 * @param[in] links [public, length * LAB_LINK_FIELDS] Each uses earlier values only.
 * @param[in] maps [public, map_count * r] From lab_squaring_map, in the order of their use.
 */
ABI_EXPORT void lab_run_chain(uint32_t r, uint32_t length, uint32_t threshold, uint32_t map_count,
                              uint32_t kept, uint8_t *values, uint32_t *counts, const uint8_t *a,
                              const uint32_t *links, const uint16_t *maps);

/**
 * Inverts by the KEM's own steps.
 *
 * @param r The block length.
 * @param kept 1 for the last value alone, or LAB_MAX_LINKS for every step's.
 * @param[out] values [public, kept * lab_bytes(r)] One after another.
 * @param[out] steps [public, LAB_MAX_LINKS * LAB_PRODUCTION_FIELDS] What each step did.
 * @param[in,out] counts [public, LAB_COUNTS] The work so far.
 * @param[in] a [public, lab_bytes(r)] The polynomial to invert.
 * @return The number of steps.
 */
ABI_EXPORT uint32_t lab_invert_production(uint32_t r, uint32_t kept, uint8_t *values,
                                          uint32_t *steps, uint32_t *counts, const uint8_t *a);

/**
 * Sets up the divsteps (Racing BIKE, Algorithm 4, lines 1 to 4). delta starts at 1.
 *
 * @param r The block length.
 * @param[out] state [public, 4 * lab_bytes(r)] f, g, v and w, of r + 1 coefficients each.
 * @param[in] a [public, lab_bytes(r)] The polynomial to invert.
 */
ABI_EXPORT void lab_divsteps_begin(uint32_t r, uint8_t *state, const uint8_t *a);

/**
 * Takes divsteps, step_size at a time (lines 7 to 28). An inversion takes 2r - 1 in all.
 *
 * @param r The block length.
 * @param step_size From 1 to LAB_MAX_STEP_SIZE.
 * @param count How many divsteps.
 * @param delta The difference of degrees so far.
 * @param[in,out] state [public, 4 * lab_bytes(r)] f, g, v and w.
 * @param[out] controls [public, count] Each divstep's LAB_CONTROL_SWAP and LAB_CONTROL_ADD.
 * @param[in,out] counts [public, LAB_COUNTS] The work so far.
 * @return The new delta.
 */
ABI_EXPORT int32_t lab_divsteps(uint32_t r, uint32_t step_size, uint32_t count, int32_t delta,
                                uint8_t *state, uint8_t *controls, uint32_t *counts);

/**
 * Reads the inverse out of v (lines 29 and 30).
 *
 * @param r The block length.
 * @param[out] inverse [public, lab_bytes(r)] v, shifted and reversed.
 * @param[in] v [public, lab_bytes(r)] After all the divsteps.
 */
ABI_EXPORT void lab_divsteps_finish(uint32_t r, uint8_t *inverse, const uint8_t *v);

/**
 * The length of the records of a whole recursion.
 *
 * @param steps The divsteps at its root.
 * @param leaf The most divsteps in a leaf.
 */
ABI_EXPORT uint32_t lab_jump_words(uint32_t steps, uint32_t leaf);

/**
 * Inverts by Bernstein and Yang's jumpdivsteps.
 *
 * @param r The block length.
 * @param leaf The most divsteps in a leaf, from 1 to LAB_MAX_LEAF.
 * @param words 0 for no records, or lab_jump_words(2r - 1, leaf).
 * @param[out] inverse [public, lab_bytes(r)] 1/a.
 * @param[out] nodes [public, words] A record for each node, in the order in which they finish.
 * @param[in,out] counts [public, LAB_COUNTS] The work so far.
 * @param[in] a [public, lab_bytes(r)] The polynomial to invert.
 */
ABI_EXPORT void lab_jump_divsteps(uint32_t r, uint32_t leaf, uint32_t words, uint8_t *inverse,
                                  uint32_t *nodes, uint32_t *counts, const uint8_t *a);
