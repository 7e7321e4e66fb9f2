// Runs in an engine's shell, under Valgrind. It makes the calls of a plan, writes their outputs to
// files, and prints how many reports each one caused. JavaScript never looks at a tainted byte.
// taint.ts puts `plan` and `shell` in front of this text.

/** The length of the header that preload.c looks for and fills in. */
const HEADER = 16;

const reportsSoFar = () => new Uint32Array(shell.read(plan.counter).slice(8, 12).buffer)[0];

/** The exports of the module at each path. */
const instances = {};

function replay({ module, name, args, resultPath }, isTainted) {
  instances[module] ??= new WebAssembly.Instance(
    new WebAssembly.Module(shell.read(module)),
  ).exports;
  const exports = instances[module];
  const views = args.map(({ length, path, isOutput, taintedPath }) => {
    if (length === undefined) return undefined;
    const view = new Uint8Array(exports.memory.buffer, exports.abi_reserve(length), length);
    if (isTainted && taintedPath) view.set(shell.read(taintedPath).subarray(HEADER));
    else if (!isOutput && length > 0) view.set(shell.read(path));
    return view;
  });
  const values = args.map(({ value }, i) => views[i]?.byteOffset ?? value);

  const before = reportsSoFar();
  const result = exports[name](...values);
  const after = reportsSoFar();

  // Valgrind reports a write of tainted bytes, which shows that the taint reached the outputs.
  for (const [i, { path, isOutput }] of args.entries()) {
    if (isOutput) shell.write(path, views[i].slice());
  }
  const outputsTainted = reportsSoFar() > after;
  shell.write(resultPath, new Uint8Array(Int32Array.of(result).buffer));
  exports.abi_wipe();
  return { reports: after - before, outputsTainted };
}

if (plan.warmsUp) for (const call of plan.calls) replay(call, false);
shell.print('tainting');
shell.print(`results ${JSON.stringify(plan.calls.map((call) => replay(call, true)))}`);
