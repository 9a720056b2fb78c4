//! Every container: host files, bundles, archives, zips, tars, kpack and IREE modules.
//!
//! Checksums hide no parser. They guard only compressed bytes and zip members, and whatever those
//! hold is also read when it is the whole input.

#![no_main]

use std::hint::black_box;

use fat_binary::{Content, Item, Origin};

libfuzzer_sys::fuzz_target!(init: ldscope_fuzz::use_one_thread(), |data: &[u8]| {
    let visited = fat_binary::unwrap(data.to_vec().into(), &Origin::default(), visit);
    assert!(!visited.is_empty(), "every input is something");
});

fn visit(item: Item) {
    black_box((item.origin.to_string(), item.origin.file_label("input")));
    match item.content {
        Content::Other(file) => drop(black_box(file.read())),
        Content::Damage(damage) => assert!(!damage.cause.is_empty()),
        _ => {}
    }
}
