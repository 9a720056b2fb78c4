//! The program end to end, on committed fixtures.

mod support;
