//! What the launcher reads: a command line, or what a tool printed. The first line says which.

#![no_main]

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

libfuzzer_sys::fuzz_target!(init: ldscope_fuzz::enter_scratch_folder(), |data: &[u8]| {
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let text = &data[end + 1..];
    match &data[..end] {
        // Without a slash, no path leads out of the scratch folder.
        b"command" if !text.contains(&b'/') => command(text),
        #[cfg(fuzzing)]
        b"compiler" => ldscope::fuzzing::read_output(text),
        _ => {}
    }
});

/// The second line is the command, and the rest is the response file `input`.
fn command(text: &[u8]) {
    let (line, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    std::fs::write("input", rest).unwrap();
    let words = line.split(|&byte| byte == b' ').map(|word| OsStr::from_bytes(word).to_owned());
    let words: Vec<OsString> = words.collect();
    #[cfg(fuzzing)]
    ldscope::fuzzing::read_command(&words);
    std::hint::black_box(words);
}
