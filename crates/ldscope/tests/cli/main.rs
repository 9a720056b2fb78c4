//! The program end to end, on committed fixtures.

mod init;
mod matchers;
mod sarif;
mod support;
