/* What plain and recursive divsteps share. */
#pragma once

#include <stdint.h>

/* The control bits of up to 64 divsteps: bit i of each word belongs to step i. */
typedef struct {
  uint64_t swap; /* g becomes the next f */
  uint64_t add;  /* f is added to g; the paper's alpha */
} control_bits;

/* Takes `steps` divsteps on the lowest chunks of f and g alone (Racing BIKE, Algorithm 5). */
control_bits divsteps_control(int32_t *delta, uint64_t f, uint64_t g, uint32_t steps);
