//! The bitcode reader, and the LDS analysis behind it.

#![no_main]

use ir_summary::Format;
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: ldscope_fuzz::use_one_thread(), |data: &[u8]| -> Corpus {
    if ir_summary::detect(data) != Some(Format::Bitcode) {
        return Corpus::Reject;
    }
    ldscope_fuzz::read_and_lower(data);
    Corpus::Keep
});
