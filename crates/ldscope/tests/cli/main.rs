//! The program end to end, on committed fixtures.

mod cases;
mod docs;
mod init;
mod lds_rules;
mod link;
mod matchers;
mod output;
mod sarif;
mod support;
mod verdicts;
