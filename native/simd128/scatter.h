/* Sets bits at secret positions, by visiting every vector for every position.
 *
 * To make a visit cheap, positions go in fours. A position is a page of 256 bytes, a byte in the
 * page and a bit in the byte. For each byte of a page, a subset says which of the four name it; for
 * each page, a table gives the bits that each subset sets there. One lookup in registers then
 * serves four positions and sixteen bytes. */
#pragma once

#include "simd128/vec128.h"

/* A new string of `bits` bits, at most 2^19, with ones at the positions that are below `bits`. */
vec *scatter_positions(uint32_t bits, const uint32_t *positions, uint32_t count);
