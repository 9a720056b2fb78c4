//! What a message means and what to do about it, as far as its own words tell.

use diag_render::names::demangle;
use diag_render::words::thousands;

use super::{Fields, Message};
use crate::rule::{Family, Search};
use crate::wording::{bytes, how_to_update_rocm};

/// Tiles are chosen to fit, so a need of this many times the limit is no matter of their size.
pub(crate) const UNTILED_FACTOR: u64 = 16;

impl Message {
    /// As a clause.
    pub(crate) fn meaning(&self, fields: &Fields) -> String {
        match (self.kind.search, &fields.other_name) {
            (Search::Overflow(_), _) => overflow(fields),
            (Search::Sanitizer, _) => {
                "a launch ran out of SLM, probably because the sanitizer needs some too".to_owned()
            }
            (Search::NewerBitcode, _) if fields.version.is_none() => {
                "an input is bitcode of a later LLVM than the linker's".to_owned()
            }
            (Search::VersionFlag, Some(_)) => filled(
                match (fields.version, fields.other_version) {
                    (Some(_), Some(_)) => {
                        "{file} has code object version {version}, but {other_file} is compiled for version {other_version}"
                    }
                    (Some(_), None) => {
                        "{file} has code object version {version}, but {other_file} is compiled for another"
                    }
                    (None, _) => "{file} and {other_file} have different code object versions",
                },
                fields,
            ),
            _ => {
                self.kind.meaning.map_or_else(|| self.summary.clone(), |text| filled(text, fields))
            }
        }
    }

    pub(crate) fn fix(&self, fields: &Fields) -> Option<String> {
        match self.kind.search {
            Search::Overflow(Family::Iree) if self.kind.stops_build => {
                let (needs, limit) = fields.bytes.zip(fields.limit)?;
                Some(tiling_advice(needs.saturating_sub(limit), needs / UNTILED_FACTOR >= limit))
            }
            Search::NewerBitcode if fields.version.is_none() => {
                Some("link with the lld that came with the newest compiler of the build".to_owned())
            }
            Search::VersionFlag if fields.other_name.is_some() => {
                let flag = fields.version.map_or(
                    "the `-mcode-object-version=` of {file}",
                    |_| "`-mcode-object-version={version}`",
                );
                let text = format!(
                    "compile {{other_file}} with {flag}, or build {{file}} with `-Xclang \
                     -mcode-object-version=none`, which goes with any"
                );
                Some(filled(&text, fields))
            }
            _ => self.kind.fix.map(|text| filled(text, fields)),
        }
    }
}

/// What to do about a dispatch that IREE's compiler refuses.
pub(crate) fn tiling_advice(excess: u64, is_untiled: bool) -> String {
    match is_untiled {
        true => {
            "a whole tensor was not tiled and landed in shared memory, so smaller tiles will not \
                 help: move the operation that makes it to a dispatch of its own, or report this \
                 fault of the compiler to IREE"
                .to_owned()
        }
        false => format!(
            "the tiles are too large: free {} with a smaller `reduction` or `workgroup` tile in \
             the dispatch's lowering config or tuning spec",
            bytes(excess)
        ),
    }
}

fn overflow(fields: &Fields) -> String {
    let subject = match (&fields.name, fields.ordinal) {
        (Some(name), _) => format!("`{}`", demangle(name.as_bytes())),
        (None, Some(ordinal)) => format!("export {ordinal}"),
        (None, None) => "a kernel".to_owned(),
    };
    let size = bytes(fields.bytes.unwrap_or(0));
    let limit = fields.limit.map_or("less".to_owned(), thousands);
    let excess = excess(fields).map(|excess| format!(" ({} too many)", thousands(excess)));
    let excess = excess.unwrap_or_default();
    format!("{subject} needs {size} of shared memory, and the GPU has {limit}{excess}")
}

fn excess(fields: &Fields) -> Option<u64> {
    fields.bytes?.checked_sub(fields.limit?).filter(|&excess| excess > 0)
}

/// A text with the values of its fields in their places.
fn filled(text: &str, fields: &Fields) -> String {
    let number = |value: Option<u32>| value.map(|value| value.to_string());
    let value = |field| match field {
        "bytes" => fields.bytes.map(bytes),
        "limit" => fields.limit.map(thousands),
        "excess" => Some(thousands(excess(fields).unwrap_or(0))),
        "work_items" => fields.work_items.map(thousands),
        "version" => number(fields.version),
        "other_version" => number(fields.other_version),
        "earlier_version" => number(fields.other_version.or(fields.version?.checked_sub(1))),
        "update_rocm" => fields.version.map(how_to_update_rocm),
        "file" => Some(fields.name.clone().unwrap_or("a file".to_owned())),
        "other_file" => fields.other_name.clone(),
        _ => Some(
            fields
                .name
                .as_ref()
                .map_or("a kernel".to_owned(), |name| format!("`{}`", demangle(name.as_bytes()))),
        ),
    };
    let part = |part| match str::split_once(part, '}') {
        Some((field, words)) => value(field).unwrap_or_default() + words,
        None => part.to_owned(),
    };
    text.split('{').map(part).collect()
}
