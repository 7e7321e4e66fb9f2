#include "core/params.h"

#include <stddef.h>

/* BGF's lines are published in units of 10^-8. Rounded up to units of 2^-32, they give the same
 * threshold for every syndrome weight. */
#define FROM_DECIMAL(x) (((UINT64_C(x) << 32) + 99999999) / 100000000)

static const params SETS[3][2] = {
    {{12323, 71, 134, false, {FROM_DECIMAL(697220), FROM_DECIMAL(1353000000)}, 3},
     {12323, 71, 134, true, {26864455, 47680288827}, 3}},
    {{24659, 103, 199, false, {FROM_DECIMAL(526500), FROM_DECIMAL(1525880000)}, 3},
     {24659, 103, 199, true, {19472877, 57048631556}, 5}},
    {{40973, 137, 264, false, {FROM_DECIMAL(402312), FROM_DECIMAL(1787850000)}, 3},
     {40973, 137, 264, true, {15497848, 66275067767}, 6}},
};

const params *params_find(uint32_t level, bool v5_2) {
  return level == 1 || level == 3 || level == 5 ? &SETS[level / 2][v5_2] : NULL;
}
