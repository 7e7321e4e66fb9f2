/* The lab's exports. The binding generator reads the comments of these headers.
 *
 * Nothing in this folder promises constant time, so its names go without the _vartime suffix.
 * bindings/lab checks every argument: the ranges that the headers state are trusted here. r is a
 * prime from 3 to 65521 throughout, and polynomials are encoded with zero padding. */
#pragma once

#include "lab/decoding/exports.h"
#include "lab/failure-rates/splitting.h"
#include "lab/failure-rates/trials.h"
#include "lab/instances/generate.h"
#include "lab/inversion/invert.h"
#include "lab/ring/ring.h"
