//! The text IR reader, and the LDS analysis behind it.

#![no_main]

libfuzzer_sys::fuzz_target!(init: ldscope_fuzz::use_one_thread(), |data: &[u8]| {
    ldscope_fuzz::read_and_lower(data);
});
