/* Keccak-f[1600], written once for any type of lane that has C's operators. keccak.c includes this
 * file twice, with LANE set to that type and PERMUTE to the function's name. */

/* The state stays in memory, as engines have too few registers for it, and rounds go back and forth
 * between two arrays. A round makes one row at a time, and sums its columns for the next round. */
static NOINLINE void PERMUTE(LANE lanes[25]) {
  LANE spare[25], *in = lanes, *out = spare, parity[5] = {0};
  UNROLL for (uint32_t i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
  for (uint32_t round = 0; round < 24; round++) {
    LANE theta[5];
    UNROLL for (uint32_t x = 0; x < 5; x++) {
      theta[x] = parity[(x + 4) % 5] ^ ROTATE(parity[(x + 1) % 5], 1);
    }
    UNROLL for (uint32_t y = 0; y < 5; y++) {
      LANE row[5];
      UNROLL for (uint32_t x = 0; x < 5; x++) {
        const uint32_t column = (x + 3 * y) % 5, source = column + 5 * x;
        row[x] = ROTATE(in[source] ^ theta[column], ROTATIONS[source]);
      }
      UNROLL for (uint32_t x = 0; x < 5; x++) {
        const uint64_t iota = x == 0 && y == 0 ? ROUND_CONSTANTS[round] : 0;
        const LANE lane = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]) ^ iota;
        out[x + 5 * y] = lane;
        parity[x] = y == 0 ? lane : parity[x] ^ lane;
      }
    }
    LANE *const written = out;
    out = in;
    in = written;
  }
}

#undef LANE
#undef PERMUTE
