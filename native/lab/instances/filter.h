/* The key filter: a key passes at T if every multiplicity is below T.
 *
 * Within a block, the multiplicity of a distance is the number of pairs of positions that lie so
 * far apart, modulo r and up to sign. Between the blocks it is the overlap of h0 with a rotation of
 * h1. T is from 1 to 255. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool filter_passes_block(uint32_t r, uint32_t d, uint32_t filter, const uint32_t *block);

/* h lists h0 and then h1. */
bool filter_passes_between(uint32_t r, uint32_t d, uint32_t filter, const uint32_t *h);
