//! Entry points for `fuzz/`: otherwise these parsers get their text only from a process.

use std::ffi::OsString;
use std::hint::black_box;

use super::invocation::{Invocation, defers_to_lto};
use super::messages::Transcript;
use super::plan::Plan;
use super::{iree, outputs};
use crate::rule::Rule;

/// Reads what a tool printed: as messages, as a driver's list of jobs, and as IREE's IR.
pub fn read_output(text: &[u8]) {
    black_box(Transcript::read(text, Rule::built_in()));
    for job in Plan::parse(text).jobs {
        black_box((job.is_device_compile(), job.makes_machine_code(), job.source()));
    }
    black_box(iree::buffers_by_function(&String::from_utf8_lossy(text)));
}

/// Asks of a command line all that the launcher does, and starts nothing.
pub fn read_command(words: &[OsString]) {
    let invocation = Invocation::recognise(words);
    black_box((outputs::look(&invocation), outputs::is_named(&invocation)));
    black_box((invocation.compiles_standard_input(), invocation.reads_a_stream()));
    black_box((invocation.llc_input(), invocation.long_value("mcpu"), invocation.release()));
    black_box(defers_to_lto(&invocation.arguments));
}
