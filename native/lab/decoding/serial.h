/* Steps that flip one position at a time, and update the syndrome after each. */
#pragma once

#include "lab/decoding/stepper.h"

/* Toggles a position below 2r in the estimate and in `flipped`, and updates the syndrome. */
void serial_flip(decoding *run, uint32_t position);

/* For random steps, a table in new scratch memory: eight entries for each byte, which begin with
 * the positions of its ones. */
const uint16_t *serial_list_byte_ones(void);

/* Takes a step of a kind from LAB_STEP_SWEEP on, at run->threshold. Returns false, with the
 * estimate unchanged, if it is a random step that gave up. */
bool serial_step(decoding *run, const schedule_step *step);
