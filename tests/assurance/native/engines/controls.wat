;; Functions that use the secret at the address $in, each in one way, to check the check.
(module
  (memory (export "memory") 1)
  (global $effect (mut i32) (i32.const 0))
  (func (export "abi_reserve") (param i32) (result i32) (i32.const 1024))
  (func (export "abi_wipe"))

  (func (export "clean") (param $in i32)
    (i32.store (i32.const 0) (i32.mul (i32.load (local.get $in)) (i32.const 12323))))

  (func (export "branch") (param $in i32)
    (if (i32.load8_u (local.get $in)) (then (global.set $effect (i32.const 1)))))
  (func (export "load") (param $in i32)
    (global.set $effect (i32.load (i32.load8_u (local.get $in)))))
  (func (export "store") (param $in i32)
    (i32.store (i32.load8_u (local.get $in)) (i32.const 1)))
  (func (export "copy") (param $in i32)
    (memory.copy (i32.const 0) (i32.const 512) (i32.load8_u (local.get $in))))

  ;; Taint must survive being a swizzle's index, a shift's count, a factor and a count of ones.
  (func (export "derived") (param $in i32)
    (if (i32.wrap_i64 (i64.popcnt (i64.mul (i64.const 77) (i64x2.extract_lane 0
          (i64x2.shr_u (v128.const i64x2 -1 -1) (i8x16.extract_lane_u 0
            (i8x16.swizzle (v128.const i64x2 0x0102030405060708 9) (v128.load (local.get $in)))))))))
      (then (global.set $effect (i32.const 1)))))

  (func (export "vector_shift") (param $in i32)
    (v128.store (i32.const 0) (i64x2.shr_u (v128.load (i32.const 0)) (i32.load (local.get $in)))))

  ;; Valgrind may see nothing in these, unless the tracer puts a branch on their operands.
  (func (export "select") (param $in i32)
    (global.set $effect (select (i32.const 5) (i32.const 6) (i32.load8_u (local.get $in)))))
  (func (export "divide") (param $in i32)
    (global.set $effect (i32.rem_u (i32.load (local.get $in)) (i32.const 12323))))
  (func (export "count_zeros") (param $in i32)
    (global.set $effect (i32.clz (i32.load (local.get $in))))))
