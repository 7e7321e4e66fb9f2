// The tower GF(16) < GF(256) < GF(2^16), on numbers, by the schoolbook.

function multiply16(a: number, b: number) {
  let product = 0;
  for (let i = 3; i >= 0; i--) {
    product = (product << 1) ^ (product & 8 ? 0b10011 : 0) ^ ((b >> i) & 1 ? a : 0);
  }
  return product;
}

/** The product in base[y] / (y^2 + y + c), where the base has elements of `bits` bits. */
const extend = (base, bits: number, c: number) => (a: number, b: number) => {
  const [a0, a1, b0, b1] = [a % 2 ** bits, a >> bits, b % 2 ** bits, b >> bits];
  const square = base(a1, b1);
  return (base(a0, b0) ^ base(square, c)) | ((base(a0, b1) ^ base(a1, b0) ^ square) << bits);
};

export const multiply256 = extend(multiply16, 4, 0b1010);

export const multiplyOver = (c: number) => extend(multiply256, 8, c);

/** The even one of the two t with t^2 + t = c. */
function rootOf(multiply, c: number) {
  for (let t = 0; t < 65536; t += 2) if ((multiply(t, t) ^ t) === c) return t;
  throw new Error(`no root for ${c}`);
}

/** v_0 = 1 and v_i^2 + v_i = v_(i-1). The first eight lie in GF(256), and v_7 defines GF(2^16). */
export const CANTOR = [1];
while (CANTOR.length < 8) CANTOR.push(rootOf(multiply256, CANTOR.at(-1)));
export const multiply65536 = multiplyOver(CANTOR[7]);
while (CANTOR.length < 16) CANTOR.push(rootOf(multiply65536, CANTOR.at(-1)));
