fn main() {
    // Routes liboqs's questions about the CPU through src/cpu.rs. Only ELF linkers can do this.
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        println!("cargo:rustc-link-arg=-Wl,--wrap=OQS_CPU_has_extension");
    }
}
