//! Runs jobs in the page's workers.
//!
//! Threads that share memory need headers that a plain static host does not send. So each worker
//! runs a copy of the program with a memory of its own, and a job's input and result cross as
//! bytes. A function crosses as its address, which is the same in every copy.

use std::mem::transmute;

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use super::page;
use crate::game::runtime::cores::Cores;

/// What a job can take or give.
pub trait Portable: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Portable for T {}

/// [`run`], for one type of input and one of result.
type Runner = unsafe fn(usize, &[u8]) -> Vec<u8>;

/// Starts the work, and returns at once. If its result is still wanted, `deliver` gets it.
pub fn spawn<I: Portable, T: Portable>(
    cores: Cores,
    work: fn(I) -> T,
    input: I,
    is_wanted: impl Fn() -> bool + Send + 'static,
    deliver: impl FnOnce(T) + Send + 'static,
) {
    let done = Closure::once_into_js(move |result: Vec<u8>| {
        if is_wanted() {
            deliver(decoded(&result));
        }
    });
    let runner: Runner = run::<I, T>;
    page::start_job(
        cores == Cores::One,
        runner as usize,
        work as usize,
        encoded(&input),
        done,
    );
}

/// What a worker calls.
///
/// # Safety
///
/// `runner` and `work` must be the pair that [`spawn`] gave the page, in a copy of this program.
#[wasm_bindgen(js_name = runJob)]
pub unsafe fn run_job(runner: usize, work: usize, input: &[u8]) -> Vec<u8> {
    // SAFETY: `spawn` made the first from a `Runner`, and the second from the function that suits it.
    unsafe { transmute::<usize, Runner>(runner)(work, input) }
}

/// # Safety
///
/// `work` must be the address of a `fn(I) -> T`.
unsafe fn run<I: Portable, T: Portable>(work: usize, input: &[u8]) -> Vec<u8> {
    // SAFETY: the caller promises it.
    let work = unsafe { transmute::<usize, fn(I) -> T>(work) };
    encoded(&work(decoded(input)))
}

fn encoded(value: &impl Portable) -> Vec<u8> {
    postcard::to_stdvec(value).expect("a job's data has a known length")
}

fn decoded<T: Portable>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the same program encoded it")
}
