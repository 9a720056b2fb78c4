//! Tells a file that was cut short from one that was written by hand.
//!
//! LLVM's parser accepts both, but what LLVM prints is complete in ways that it does not ask for.

use memchr::memmem;

use super::parser::{Fault, Parser, Result};
use super::start_of_text;

/// Whether the file opens as LLVM's printer opens it. A test that began as printed text has
/// comments of its own above that.
pub(super) fn is_printed(source: &[u8]) -> bool {
    let mut lines = source[start_of_text(source)..].trim_ascii_start().split(|&byte| byte == b'\n');
    let mut opens = |start: &[u8]| lines.next().is_some_and(|line| line.starts_with(start));
    opens(b"; ModuleID = '") && opens(b"source_filename = \"")
}

/// Checks the comments at the end of a printed file: one of them may announce a function.
pub(super) fn check_ending(parser: &Parser) -> Result<()> {
    let Some(at) = memmem::find(&parser.source[parser.previous_end..], b"\n; Function Attrs:")
    else {
        return Ok(());
    };
    let cause = "the file is cut short: it ends before the function that this comment is for";
    Err(Fault::at(parser.previous_end + at + 1, cause))
}
