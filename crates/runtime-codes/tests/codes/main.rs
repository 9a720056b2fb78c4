//! The tables, lookup, and codes in logs.

mod log;
mod lookup;
mod tables;

fn names(codes: Vec<runtime_codes::Code>) -> Vec<&'static str> {
    codes.into_iter().map(|code| code.name().unwrap()).collect()
}
