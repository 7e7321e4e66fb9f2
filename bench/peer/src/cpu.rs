//! Holds liboqs to AVX2, so that ratios mean the same on machines with and without AVX-512. With
//! the argument `--widest`, it gets all that the processor has.

use oqs_sys::common::{OQS_CPU_has_extension, OQS_CPU_EXT};
use std::{env, sync::LazyLock};

/// liboqs asks about the processor in every call, so the arguments are read only once.
static HELD: LazyLock<bool> = LazyLock::new(|| !env::args().any(|word| word == "--widest"));

/// Stands in for OQS_CPU_has_extension (see build.rs). BIKE's VPCLMULQDQ kernel is 512 bits wide.
#[cfg(target_os = "linux")]
#[no_mangle]
extern "C" fn __wrap_OQS_CPU_has_extension(extension: OQS_CPU_EXT) -> i32 {
    extern "C" {
        fn __real_OQS_CPU_has_extension(extension: OQS_CPU_EXT) -> i32;
    }
    match extension {
        OQS_CPU_EXT::OQS_CPU_EXT_AVX512 | OQS_CPU_EXT::OQS_CPU_EXT_VPCLMULQDQ if *HELD => 0,
        _ => unsafe { __real_OQS_CPU_has_extension(extension) },
    }
}

/// The kernels that liboqs will choose, by the very question that it asks.
pub fn kernels() -> &'static str {
    let has = |extension| unsafe { OQS_CPU_has_extension(extension) != 0 };
    if has(OQS_CPU_EXT::OQS_CPU_EXT_AVX512) {
        "AVX-512"
    } else if has(OQS_CPU_EXT::OQS_CPU_EXT_AVX2) {
        "AVX2"
    } else {
        "portable"
    }
}
