/* Steps that flip one position at a time, and update the syndrome after each. */
#pragma once

#include "lab/decoding/stepper.h"

/* Toggles position j of a block in the estimate and in `flipped`, and updates the syndrome. */
void serial_flip(decoding *state, uint32_t block, uint32_t j);

/* Writes all 2r counters for a syndrome, as these steps count them. */
void serial_count(decoding *state, uint8_t *counters, const vec *syndrome);

/* Takes a step of a kind from LAB_STEP_SWEEP on. Returns false, with nothing changed, if it is a
 * random step that gave up. */
bool serial_step(decoding *state, const schedule_step *step, uint32_t threshold);
