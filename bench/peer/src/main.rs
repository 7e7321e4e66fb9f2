//! Native liboqs (BIKE 5.1) behind a line protocol. Each request gets one line: `ok` and the
//! fields below, or `error` and a reason. Bytes are in hex.
//!
//!     info                       version kernels
//!     keygen LEVEL               pk sk
//!     encapsulate LEVEL PK       ct ss
//!     decapsulate LEVEL CT SK    ss
//!     time LEVEL CALLS           mean microseconds of keygen, encapsulate and decapsulate

mod cpu;

use oqs::kem::{Algorithm, Kem};
use std::{error::Error, ffi::CStr, io, time::Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn kem_for(level: &str) -> Result<Kem> {
    Ok(Kem::new(match level {
        "1" => Algorithm::BikeL1,
        "3" => Algorithm::BikeL3,
        "5" => Algorithm::BikeL5,
        _ => return Err("the level must be 1, 3 or 5".into()),
    })?)
}

/// The results of `calls` calls, and the mean microseconds of one.
fn timed<T>(calls: usize, call: impl FnMut(usize) -> oqs::Result<T>) -> Result<(Vec<T>, f64)> {
    let start = Instant::now();
    let results = (0..calls).map(call).collect::<oqs::Result<_>>()?;
    Ok((results, start.elapsed().as_secs_f64() * 1e6 / calls as f64))
}

fn time(kem: &Kem, calls: usize) -> Result<String> {
    let (pairs, keygen) = timed(calls, |_| kem.keypair())?;
    let (sent, encapsulate) = timed(calls, |i| kem.encapsulate(&pairs[i].0))?;
    let (_, decapsulate) = timed(calls, |i| kem.decapsulate(&pairs[i].1, &sent[i].0))?;
    Ok(format!("{keygen} {encapsulate} {decapsulate}"))
}

fn answer(request: &str) -> Result<String> {
    const LENGTH: &str = "wrong length";
    match request.split_whitespace().collect::<Vec<_>>()[..] {
        ["info"] => {
            let version = unsafe { CStr::from_ptr(oqs_sys::common::OQS_version()) };
            Ok(format!("{} {}", version.to_str()?, cpu::kernels()))
        }
        ["keygen", level] => {
            let (pk, sk) = kem_for(level)?.keypair()?;
            Ok(format!("{} {}", hex::encode(pk), hex::encode(sk)))
        }
        ["encapsulate", level, pk] => {
            let (kem, pk) = (kem_for(level)?, hex::decode(pk)?);
            let (ct, ss) = kem.encapsulate(kem.public_key_from_bytes(&pk).ok_or(LENGTH)?)?;
            Ok(format!("{} {}", hex::encode(ct), hex::encode(ss)))
        }
        ["decapsulate", level, ct, sk] => {
            let (kem, ct, sk) = (kem_for(level)?, hex::decode(ct)?, hex::decode(sk)?);
            let ct = kem.ciphertext_from_bytes(&ct).ok_or(LENGTH)?;
            let sk = kem.secret_key_from_bytes(&sk).ok_or(LENGTH)?;
            Ok(hex::encode(kem.decapsulate(sk, ct)?))
        }
        ["time", level, calls] => time(&kem_for(level)?, calls.parse()?),
        _ => Err("unknown request".into()),
    }
}

fn main() -> io::Result<()> {
    oqs::init();
    for request in io::stdin().lines() {
        match answer(&request?) {
            Ok(fields) => println!("ok {fields}"),
            Err(reason) => println!("error {reason}"),
        }
    }
    Ok(())
}
