#include "core/params.h"

#include <stddef.h>

#include "core/key.h"

/* BGF's lines are published in units of 10^-8. Rounded up to units of 2^-32, they give the same
 * threshold for every syndrome weight. */
#define FROM_DECIMAL(x) (((UINT64_C(x) << 32) + 99999999) / 100000000)

/* Steps that are not listed are plain flips. */
static const version_rules V5_1 = {
    SAMPLE_SCALED, 0, false, {DECODER_MARK, DECODER_BLACK, DECODER_GRAY}};
static const version_rules V5_2 = {SAMPLE_UNBIASED, KEY_MU_BYTES, true, {DECODER_FLIP}};

static const params SETS[3][2] = {
    {{12323, 71, 134, &V5_1, {FROM_DECIMAL(697220), FROM_DECIMAL(1353000000)}, 3},
     {12323, 71, 134, &V5_2, {26864455, 47680288827}, 3}},
    {{24659, 103, 199, &V5_1, {FROM_DECIMAL(526500), FROM_DECIMAL(1525880000)}, 3},
     {24659, 103, 199, &V5_2, {19472877, 57048631556}, 5}},
    {{40973, 137, 264, &V5_1, {FROM_DECIMAL(402312), FROM_DECIMAL(1787850000)}, 3},
     {40973, 137, 264, &V5_2, {15497848, 66275067767}, 6}},
};

const params *params_find(uint32_t level, bool v5_2) {
  return level == 1 || level == 3 || level == 5 ? &SETS[level / 2][v5_2] : NULL;
}
