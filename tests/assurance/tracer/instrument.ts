// Rewrites a module so that all that an observer could learn is folded into two running hashes:
//
//   flow    branch decisions, indirect-call targets, addresses, and the operands of bulk memory,
//           division, clz and ctz
//   select  the conditions of `select`, which some engines compile to a jump
//
// Additions go at the end of each index space, so no existing index moves.
import {
  concat,
  I32,
  I64,
  Reader,
  SECTION,
  signed,
  sized,
  unsigned,
  unsupported,
  V128,
} from './binary.ts';
import { type Probe, readInstruction } from './instructions.ts';

export const CHANNELS = ['flow', 'select'] as const;
/** Each channel has these mutable i64 globals, exported under `globalName`. */
export const FIELDS = ['hash', 'count', 'limit', 'site'] as const;
export const globalName = (channel: string, field: string) => `__trace_${channel}_${field}`;

/** A probed instruction: its function's index and export name, and its offset in the original. */
export interface Site {
  kind: Probe['kind'];
  func: number;
  name: string | undefined;
  offset: number;
}

const OP = {
  end: 0x0b,
  brIf: 0x0d,
  call: 0x10,
  localGet: 0x20,
  localSet: 0x21,
  globalGet: 0x23,
  globalSet: 0x24,
  i64Const: 0x42,
  i32Eqz: 0x45,
  i64LtS: 0x53,
  i64GtU: 0x56,
  i64Add: 0x7c,
  i64Mul: 0x7e,
  i64Xor: 0x85,
  i64Rotl: 0x89,
  i64ExtendU: 0xad,
};
/** Locals appended to every function, to hold operands while they are recorded. */
const SCRATCH = [I32, I32, I32, I64, I64, V128];

const i64Const = (value: number | bigint) => [
  OP.i64Const,
  ...signed(BigInt.asIntN(64, BigInt(value))),
];

function readLayout(sections: { id: number; body: Reader }[]) {
  function entries<T>(id: number, item: (body: Reader) => T) {
    const body = sections.find((section) => section.id === id)?.body.clone();
    return body?.vector(() => item(body)) ?? unsupported(`no section ${id}`);
  }
  if (sections.some(({ id }) => id === SECTION.import)) unsupported('it has imports');
  const exports = entries(SECTION.export, (r) => [r.name(), r.byte(), r.number()] as const);
  if (exports.some(([name]) => name === globalName('flow', 'hash')))
    unsupported('already instrumented');
  return {
    parameterCounts: entries(SECTION.type, (r) => {
      if (r.byte() !== 0x60) unsupported('a type that is no function');
      return [r.vector(() => r.byte()), r.vector(() => r.byte())][0].length;
    }),
    functionTypes: entries(SECTION.function, (r) => r.number()),
    globalCount: entries(SECTION.global, () => {}).length,
    bodies: entries(SECTION.code, (r) => r.sized()),
    names: new Map(
      exports.filter(([, kind]) => kind === 0).map(([name, , index]) => [index, name]),
    ),
  };
}

const multiply = [i64Const(0x9e3779b97f4a7c15n), OP.i64Mul];

/** The body of `record(value: i64, site: i64)`, over the globals from `firstGlobal` on. */
function hashingBody(firstGlobal: number) {
  const index = (field) => unsigned(firstGlobal + FIELDS.indexOf(field));
  const get = (field: string) => [OP.globalGet, index(field)];
  const set = (field: string) => [OP.globalSet, index(field)];
  const statements = [
    [0], // no locals
    [get('count'), i64Const(1), OP.i64Add, set('count')],
    // Events past the limit are only counted, which lets the tracer bisect.
    [get('count'), get('limit'), OP.i64GtU, OP.brIf, 0],
    [OP.localGet, 1, set('site')],
    // hash = (rotl((hash ^ value) K, 31) + site) K. Every step is invertible, so traces that
    // differ in a single value never collide.
    [get('hash'), OP.localGet, 0, OP.i64Xor, multiply, i64Const(31), OP.i64Rotl],
    [OP.localGet, 1, OP.i64Add, multiply, set('hash'), OP.end],
  ];
  return sized(statements.flat(3));
}

/** A `record` that only branches, on a bit that depends on every bit of the value. */
const branchingBody = () =>
  sized([0, OP.localGet, 0, multiply, i64Const(0), OP.i64LtS, OP.brIf, 0, OP.end].flat(2));

/** Pops the probe's operands into scratch locals, records some, and pushes them all back. */
function probeCode(probe: Probe, offset: number, firstScratch: number, recorder: number) {
  const { operands, traced, isCondition } = probe;
  const locals = operands.map((type, i) => {
    const earlier = operands.slice(0, i).filter((other) => other === type).length;
    return unsigned(firstScratch + SCRATCH.indexOf(type) + earlier);
  });
  const record = (i: number) => [
    [OP.localGet, locals[i]],
    isCondition ? [OP.i32Eqz] : [],
    operands[i] === I32 ? [OP.i64ExtendU] : [],
    [i64Const(offset), OP.call, unsigned(recorder)],
  ];
  return [
    locals.toReversed().map((local) => [OP.localSet, local]),
    traced.map(record),
    locals.map((local) => [OP.localGet, local]),
  ].flat(4);
}

function rewriteFunction(
  layout: ReturnType<typeof readLayout>,
  func: number,
  sites: Map<number, Site>,
  kinds?: Probe['kind'][],
) {
  const code = layout.bodies[func];
  const groups = code.vector(() => [code.number(), code.byte()]);
  const parameterCount = layout.parameterCounts[layout.functionTypes[func]];
  const firstScratch = groups.reduce((sum, [count]) => sum + count, parameterCount);
  groups.push(...SCRATCH.map((type) => [1, type]));
  const parts: ArrayLike<number>[] = [
    unsigned(groups.length),
    ...groups.map(([count, type]) => [...unsigned(count), type]),
  ];

  let copied = code.position;
  while (!code.done) {
    const offset = code.position;
    const probe = readInstruction(code);
    if (!probe || (kinds && !kinds.includes(probe.kind))) continue;
    sites.set(offset, { kind: probe.kind, func, name: layout.names.get(func), offset });
    const recorder =
      layout.bodies.length + CHANNELS.indexOf(probe.kind === 'select' ? 'select' : 'flow');
    parts.push(
      code.bytes.subarray(copied, offset),
      probeCode(probe, offset, firstScratch, recorder),
    );
    copied = offset;
  }
  return sized(concat([...parts, code.bytes.subarray(copied, code.end)]));
}

/** Instruments a module like ours: no imports, no floating point, and a stack pointer. */
export function instrument(bytes: Uint8Array, recorderBody = hashingBody, kinds?: Probe['kind'][]) {
  const file = new Reader(bytes);
  const header = file.take(8).rest();
  if (header.join() !== '0,97,115,109,1,0,0,0') unsupported('not WebAssembly');
  const sections = [];
  while (!file.done) sections.push({ id: file.byte(), body: file.sized() });
  const layout = readLayout(sections);

  const sites = new Map<number, Site>();
  const globals = CHANNELS.flatMap((channel) => FIELDS.map((field) => globalName(channel, field)));
  const additions = {
    [SECTION.type]: [[0x60, 2, I64, I64, 0]],
    [SECTION.function]: CHANNELS.map(() => unsigned(layout.parameterCounts.length)),
    [SECTION.global]: globals.map(() => [I64, 1, ...i64Const(0), OP.end]),
    [SECTION.export]: globals.map((name, i) =>
      concat([sized(Buffer.from(name)), [3], unsigned(layout.globalCount + i)]),
    ),
    [SECTION.code]: [
      ...layout.bodies.map((_, func) => rewriteFunction(layout, func, sites, kinds)),
      ...CHANNELS.map((_, i) => recorderBody(layout.globalCount + i * FIELDS.length)),
    ],
  };
  const rewritten = sections.flatMap(({ id, body }) => {
    const added = additions[id];
    if (!added) return [[id], sized(body.rest())];
    const kept = id === SECTION.code ? new Reader(Uint8Array.of(0)) : body;
    return [[id], sized(concat([unsigned(kept.number() + added.length), kept.rest(), ...added]))];
  });
  return { bytes: concat([header, ...rewritten]), sites };
}

/** Puts a branch on each operand that may leak without one, so that Valgrind reports those too. */
export const branchOnOperands = (bytes: Uint8Array) =>
  instrument(bytes, branchingBody, ['select', 'div', 'zeros']).bytes;
