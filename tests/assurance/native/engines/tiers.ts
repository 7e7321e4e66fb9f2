// How to hold each engine to one tier, and how to see that it stayed there.

/** `shell` is the source text of the three calls that replay.cjs needs from its host. */
const V8 = {
  // Valgrind cannot follow the signal handler with which engines spare themselves bounds checks.
  command: [process.execPath, '--no-opt', '--single-threaded', '--wasm-enforce-bounds-checks'],
  shell: `{
    read: (path) => new Uint8Array(require('node:fs').readFileSync(path)),
    write: require('node:fs').writeFileSync,
    print: (line) => require('node:fs').writeSync(1, line + '\\n'),
  }`,
  logging: ['--trace-wasm-compilation-times'],
};
const BIT_EXTENSIONS = ['bmi1', 'bmi2', 'lzcnt', 'popcnt'];

const SPIDERMONKEY = {
  command: ['js102', '--no-threads', '--no-ion', '--disable-wasm-huge-memory'],
  shell: `{
    read: (path) => os.file.readFile(path, 'binary'),
    write: os.file.writeTypedArrayToFile,
    print,
  }`,
  logging: ['-e', 'print("compiler " + wasmCompileMode())'],
};

const JAVASCRIPTCORE = {
  // Its collector scans the stack, where it would branch on secrets that were spilled there.
  command: ['jsc', '--useConcurrentJIT=0', '--useDFGJIT=0', '--useGC=0', '--useWasmFastMemory=0'],
  shell: `{ read: (path) => readFile(path, 'binary'), write: writeFile, print: printErr }`,
  logging: ['--dumpWasmDisassembly=1'],
};
const NO_INTERPRETER = ['--useWasmIPInt=0', '--useWasmLLInt=0'];

/** With its engine's `logging` flags, a tier's run must print what it `shows` and none it `lacks`. */
export const TIERS = {
  'V8 Liftoff': {
    ...V8,
    flags: ['--liftoff-only'],
    shows: /using Liftoff/,
    lacks: /using TurboFan/,
  },
  'V8 TurboFan': {
    ...V8,
    flags: ['--no-liftoff'],
    shows: /using TurboFan/,
    lacks: /using Liftoff/,
  },
  // V8 then has other sequences for shifting and counting bits. AVX stays on only because
  // Valgrind 3.19 cannot decode a `movups` that V8 emits without it.
  'V8 TurboFan for old CPUs': {
    ...V8,
    alsoLeaks: ['count_zeros'],
    flags: ['--no-liftoff', ...BIT_EXTENSIONS.map((name) => `--no-enable-${name}`)],
    shows: /using TurboFan/,
    lacks: /using Liftoff/,
  },
  'SpiderMonkey baseline': {
    ...SPIDERMONKEY,
    flags: ['--wasm-compiler=baseline'],
    shows: /^compiler baseline$/m,
    lacks: /^compiler .*ion/m,
  },
  'SpiderMonkey Ion': {
    ...SPIDERMONKEY,
    flags: ['--wasm-compiler=optimizing'],
    shows: /^compiler ion$/m,
    lacks: /^compiler .*baseline/m,
  },
  // The interpreter has no SIMD, and hands each function that uses it to BBQ.
  'JavaScriptCore IPInt': {
    ...JAVASCRIPTCORE,
    flags: [
      '--useOMGJIT=0',
      ...['Prologue', 'Loop', 'Epilogue'].map((place) => `--useWasmIPInt${place}OSR=0`),
    ],
    // After a call with arguments on the stack, it reads its own saved registers from 136 bytes
    // below the stack pointer, which Valgrind 3.19 reports whatever is tainted.
    valgrindFlags: ['--ignore-range-below-sp=136-129'],
    shows: /^results/m,
    // The signature is that of abi_wipe, which has no SIMD and runs after every call.
    lacks: /Generated OMG|Generated BBQ .* \(\) -> \[I32\]/,
  },
  'JavaScriptCore BBQ': {
    ...JAVASCRIPTCORE,
    flags: [...NO_INTERPRETER, '--useOMGJIT=0'],
    shows: /Generated BBQ .* \(\) -> \[I32\]/,
    lacks: /Generated OMG/,
  },
  // OMG takes a function over at its first call, so none may be left to compile after a warm-up.
  'JavaScriptCore OMG': {
    ...JAVASCRIPTCORE,
    flags: [
      ...NO_INTERPRETER,
      '--useWasmOSR=0',
      '--thresholdForOMGOptimizeAfterWarmUp=0',
      '--thresholdForOMGOptimizeSoon=0',
    ],
    warmsUp: true,
    shows: /Generated OMG/,
    lacks: /^tainting.*Generated (BBQ|OMG)/ms,
  },
};
