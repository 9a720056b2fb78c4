//! Which intrinsics LLVM marks `nocallback`, whatever a module says of them.
//!
//! The two lists are what `Intrinsic::getFnAttributes` answers in LLVM 22 and 23 for the generic
//! and `amdgcn` intrinsics, less the `llvm.` prefix and less any on which the two disagree. The
//! first also has the older names that those releases upgrade to an instruction or to a
//! `nocallback` intrinsic. A name ending in `.*` may go on, as overloads do.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The most parts that a listed name has, which bounds the search in a name of any length.
const MAX_PARTS: usize = 16;

struct Intrinsic {
    no_callback: bool,
    is_overloaded: bool,
}

static INTRINSICS: LazyLock<FxHashMap<&[u8], Intrinsic>> = LazyLock::new(|| {
    let lists =
        [(include_str!("no_callback.txt"), true), (include_str!("may_call_back.txt"), false)];
    let mut intrinsics = FxHashMap::with_capacity_and_hasher(1500, Default::default());
    for (list, no_callback) in lists {
        intrinsics.extend(list.split_ascii_whitespace().map(|entry| {
            let stem = entry.strip_suffix(".*");
            (
                stem.unwrap_or(entry).as_bytes(),
                Intrinsic { no_callback, is_overloaded: stem.is_some() },
            )
        }));
    }
    intrinsics
});

/// Whether the function `name` is `nocallback`, given whether the module's attributes say so.
/// An `llvm.` name that is no known intrinsic is an ordinary declaration.
pub(crate) fn no_callback(name: &[u8], written: bool) -> bool {
    name.strip_prefix(b"llvm.").and_then(find).map_or(written, |intrinsic| intrinsic.no_callback)
}

/// The whole name, else the longest overloaded stem of it.
fn find(name: &[u8]) -> Option<&'static Intrinsic> {
    INTRINSICS.get(name).or_else(|| {
        let stems = memchr::memchr_iter(b'.', name).take(MAX_PARTS);
        stems
            .filter_map(|dot| INTRINSICS.get(&name[..dot]))
            .last()
            .filter(|stem| stem.is_overloaded)
    })
}
