//! Containers written by real tools, containers synthesised here, and damaged ones of both kinds.

mod caps;
mod damage;
mod embedded;
#[allow(dead_code, reason = "the tests need only some of the caps")]
#[path = "../../src/limits.rs"]
mod limits;
mod packages;
mod questions;
mod sycl;
mod synthetic;
mod toolchain;
mod write;

use std::path::PathBuf;

use bytes::Bytes;
use fat_binary::{Content, Image, Item, Origin};

fn testdata(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../testdata", path].iter().collect()
}

fn read(path: &str) -> Vec<u8> {
    std::fs::read(testdata(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn fixture(name: &str) -> Vec<u8> {
    read(&format!("containers/{name}"))
}

fn items(file: &[u8]) -> Vec<Item> {
    fat_binary::unwrap(Bytes::copy_from_slice(file), &Origin::default(), |item| item)
}

/// The images of a file that must be sound.
fn images(file: &[u8]) -> Vec<(Origin, Image)> {
    let image = |item: Item| match item.content {
        Content::Image(image) => Some((item.origin, image)),
        Content::Damage(damage) => panic!("{}: {damage}", item.origin),
        _ => None,
    };
    items(file).into_iter().filter_map(image).collect()
}

/// A line for each item: its origin, then what it is.
fn outline(file: &[u8]) -> Vec<String> {
    let line = |item: Item| {
        let what = match item.content {
            Content::Image(image) => format!("{:?}", image.kind),
            Content::Host(host) => host.description,
            Content::Foreign(description) => description,
            Content::Reference(reference) => format!("{reference:?}"),
            Content::Damage(damage) => format!("damage: {damage}"),
            _ => "other".to_owned(),
        };
        format!("{}: {what}", item.origin).trim_start_matches(": ").to_owned()
    };
    items(file).into_iter().map(line).collect()
}

#[track_caller]
fn assert_damage(file: &[u8], cause: &str) {
    let lines = outline(file);
    let is_it = |line: &String| line.contains("damage: ") && line.contains(cause);
    assert!(lines.iter().any(is_it), "no `{cause}` in {:#?}", &lines[..lines.len().min(8)]);
}
