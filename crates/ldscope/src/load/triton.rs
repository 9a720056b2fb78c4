//! Pairs Triton's kernels with their JSON files, which alone hold the size of their LDS.
//!
//! The files of one variant share a folder and a stem. The list in `__grp__<stem>.json` is not
//! used, since its absolute paths go stale when a cache is copied.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::image::{other, unreadable};
use super::walk::Entry;
use super::{Content, Found, Image, Unreadable, read_file};
use crate::facts::{Accuracy, Binary, Kernel, Launch, Origin, Variant};
use crate::limits;

const GROUP_PREFIX: &str = "__grp__";

/// The fields that tell Triton's JSON from any other. Most of them must be there.
const TELLING_FIELDS: [&str; 5] = ["hash", "target", "num_warps", "shared", "triton_version"];

/// What a variant's JSON says.
#[derive(Clone)]
pub(crate) struct Metadata {
    pub(super) name: String,
    pub(super) arch: String,
    shared: u64,
    variant: Variant,
}

impl Metadata {
    /// Triton's size is fixed when it compiles, so it counts as static although a launch passes it.
    pub(super) fn apply(&self, kernel: &mut Kernel) {
        kernel.lds_bytes = kernel.lds_bytes.saturating_add(self.shared);
        kernel.accuracy = Accuracy::Measured;
        kernel.launch = Some(Box::new(Launch::Triton(Some(self.variant.clone()))));
    }
}

/// Lets each variant's code object stand for all its files, so that its kernel counts once.
pub(super) fn one_file_per_variant(entries: Vec<Entry>) -> Vec<Entry> {
    let is_binary = |entry: &&Entry| entry.path.extension().is_some_and(|e| e == "hsaco");
    let mut binaries: FxHashSet<_> =
        entries.iter().filter(is_binary).map(|entry| entry.path.clone()).collect();
    let to_binary = |entry: Entry| match binary_of_variant(&entry.path) {
        Some(path) => binaries.insert(path.clone()).then_some(Entry { path, ..entry }),
        None => Some(entry),
    };
    let mut entries: Vec<_> = entries.into_iter().filter_map(to_binary).collect();
    // IR that is named alone is read as IR.
    let is_ir = |entry: &Entry| entry.path.extension().is_some_and(|e| e == "llir");
    entries
        .retain(|entry| !is_ir(entry) || !binaries.contains(&entry.path.with_extension("hsaco")));
    entries
}

/// The code object that belongs with another file of Triton's.
fn binary_of_variant(path: &Path) -> Option<PathBuf> {
    let extension = path.extension()?.to_str()?;
    if !matches!(extension, "json" | "source" | "ttir" | "ttgir" | "amdgcn") {
        return None;
    }
    let name = path.file_name()?.to_str()?;
    let binary = path.with_file_name(name.trim_start_matches(GROUP_PREFIX)).with_extension("hsaco");
    let is_tritons = || extension != "json" || !json_beside(&binary, false).is_empty();
    (binary.is_file() && is_tritons()).then_some(binary)
}

/// Reads a file of an unknown format if it is Triton's JSON.
pub(super) fn read(file: &fat_binary::Other, origin: &Origin) -> Option<Vec<Found>> {
    let head = file.head();
    let head = &head[..head.len().min(limits::TRITON_JSON_BYTES)];
    let is_json = head.trim_ascii_start().starts_with(b"{");
    if !is_json || memchr::memmem::find(head, b"\"num_warps\"").is_none() {
        return None;
    }
    let found = match file.read() {
        Ok(bytes) => parse(&bytes, origin.clone(), false),
        Err(damage) => unreadable(origin.clone(), damage),
    };
    (!found.is_empty()).then_some(found)
}

/// Gives the kernels of one input the sizes in the JSON files that lie beside them.
pub(super) fn pair(found: &mut Vec<Found>, path: &Path) {
    let mut is_json_damaged = false;
    if let [Found::Image(image)] = &found[..]
        && image.origin.is_whole_file()
    {
        let json = match &image.content {
            Content::Amdgpu(binary, kernels) => json_beside(path, is_tritons(binary, kernels)),
            Content::Ir(_) if path.extension().is_some_and(|e| e == "llir") => {
                json_beside(path, false)
            }
            _ => Vec::new(),
        };
        is_json_damaged = matches!(json[..], [Found::Unreadable(_)]);
        found.extend(json);
    }
    let mut unpaired: FxHashMap<_, _> = images(found)
        .filter_map(|image| match &image.content {
            Content::Triton(metadata) => Some((stem(&image.origin), metadata.clone())),
            _ => None,
        })
        .collect();
    let mut paired = FxHashSet::default();
    let mut strays = Vec::new();
    for image in images(found) {
        let Content::Amdgpu(binary, kernels) = &mut image.content else { continue };
        let json = (!unpaired.is_empty()).then(|| unpaired.remove_entry(&stem(&image.origin)));
        let Some((stem, metadata)) = json.flatten() else {
            if is_tritons(binary, kernels) {
                kernels[0].accuracy = Accuracy::AtLeast;
                kernels[0].launch = (!is_json_damaged).then(|| Box::new(Launch::Triton(None)));
            }
            continue;
        };
        paired.insert(stem);
        match kernels.iter_mut().find(|kernel| kernel.symbol == metadata.name.as_bytes()) {
            Some(kernel) => metadata.apply(kernel),
            None => {
                let cause =
                    format!("it lacks `{}`, the kernel that its JSON is for", metadata.name);
                strays.push(Found::Unreadable(Unreadable::new(image.origin.clone(), cause)));
            }
        }
    }
    for image in images(found).filter(|image| matches!(image.content, Content::Ir(_))) {
        if let Some((stem, metadata)) = unpaired.remove_entry(&stem(&image.origin)) {
            image.triton = Some(metadata);
            paired.insert(stem);
        }
    }
    if !paired.is_empty() {
        found.retain(|item| !matches!(item, Found::Image(image) if is_repeat(image, &paired)));
    }
    found.extend(strays);
}

fn images(found: &mut [Found]) -> impl Iterator<Item = &mut Image> {
    found.iter_mut().filter_map(|item| match item {
        Found::Image(image) => Some(image),
        _ => None,
    })
}

/// Whether another image of the variant has taken over this one's kernel.
fn is_repeat(image: &Image, paired: &FxHashSet<PathBuf>) -> bool {
    let is_spare = match image.content {
        Content::Triton(_) => true,
        Content::Ir(_) => image.triton.is_none(),
        _ => false,
    };
    is_spare && paired.contains(&stem(&image.origin))
}

/// The innermost file's path without its extension.
fn stem(origin: &Origin) -> PathBuf {
    let members = origin.inner.steps().iter().filter_map(fat_binary::Step::file_name);
    let mut path = origin.path().to_owned();
    path.extend(members);
    path.with_extension("")
}

/// Triton writes one kernel with no static LDS, and names itself only in the debug info.
fn is_tritons(binary: &Binary, kernels: &[Kernel]) -> bool {
    let is_unsigned = binary.producer.as_ref().is_none_or(|name| name.starts_with("Linker:"));
    let names_triton = |bytes: &[u8]| memchr::memmem::find(bytes, b"\0triton\0").is_some();
    matches!(kernels, [only] if only.lds_bytes == 0)
        && is_unsigned
        && binary.bytes.as_deref().is_some_and(names_triton)
}

/// What the JSON with the stem of `path` holds; nothing if there is none or it is not Triton's.
fn json_beside(path: &Path, is_expected: bool) -> Vec<Found> {
    let json = path.with_extension("json");
    if !json.is_file() || json == path {
        return Vec::new();
    }
    let name = json.file_name().unwrap_or_default().to_string_lossy();
    let is_expected = is_expected || json.with_file_name(format!("{GROUP_PREFIX}{name}")).is_file();
    match read_file(&json) {
        Ok(bytes) => parse(&bytes, Origin::of_file(&json), is_expected),
        Err(cause) if is_expected => unreadable(Origin::of_file(&json), cause),
        Err(_) => Vec::new(),
    }
}

/// Nothing, if the text is not Triton's JSON and was not expected to be.
fn parse(text: &[u8], origin: Origin, is_expected: bool) -> Vec<Found> {
    let damaged = |origin, cause| unreadable(origin, format!("Triton's metadata {cause}"));
    let document = match text.len() <= limits::TRITON_JSON_BYTES {
        true => serde_json::from_slice::<Value>(text).map_err(|e| format!("is damaged: {e}")),
        false => Err("is far too large".to_owned()),
    };
    let document = match document {
        Ok(document) => document,
        Err(cause) if is_expected || text.starts_with(b"{\"hash\": ") => {
            return damaged(origin, cause);
        }
        Err(_) => return Vec::new(),
    };
    let telling = TELLING_FIELDS.iter().filter(|field| document.get(field).is_some()).count();
    if !is_expected && telling <= TELLING_FIELDS.len() / 2 {
        return Vec::new();
    }
    // Before Triton 3.0 the target is a list.
    let target = |key: &str, position: usize| {
        document["target"][key].as_str().or(document["target"][position].as_str())
    };
    if let Some(backend) = target("backend", 0).filter(|backend| *backend != "hip") {
        return other(origin, format!("Triton's metadata for the `{backend}` back end"), None);
    }
    let (name, shared) = (document["name"].as_str(), document["shared"].as_u64());
    let arch = target("arch", 1).or(document["arch"].as_str());
    let metadata = match (name, shared, arch) {
        (Some(name), Some(shared), Some(arch)) => Metadata {
            name: name.to_owned(),
            arch: arch.to_owned(),
            shared,
            variant: Variant {
                folder: folder(&origin),
                num_stages: document["num_stages"].as_u64(),
                num_warps: document["num_warps"].as_u64(),
            },
        },
        (None, ..) => return damaged(origin, "has no `name`".to_owned()),
        (_, None, _) => return damaged(origin, "has no size in `shared`".to_owned()),
        (.., None) => return damaged(origin, "has no `target.arch`".to_owned()),
    };
    vec![Found::Image(Image::alone(origin, Content::Triton(Box::new(metadata))))]
}

fn folder(origin: &Origin) -> String {
    let stem = stem(origin);
    let stem = std::path::absolute(&stem).unwrap_or(stem);
    let name = stem.parent().and_then(Path::file_name).unwrap_or_default();
    name.to_string_lossy().into_owned()
}
