//! Pairs Triton's kernels with their JSON files, which alone hold the size of their LDS.
//!
//! The files of one variant share a folder and a stem. The list in `__grp__<stem>.json` is not
//! used, since its absolute paths go stale when a cache is copied.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::found::{not_checked, unreadable};
use super::{Content, Found, Image, NotGpuCode};
use crate::code::Amdgpu;
use crate::files::{Entry, read_file, to_utf8};
use crate::limits;
use crate::model::{Accuracy, Kernel, Launch, NotCheckedReason, Origin, Unreadable, Variant};

const GROUP_PREFIX: &str = "__grp__";

/// The fields that tell Triton's JSON from any other. Each release writes three or more.
const TELLING_FIELDS: [&str; 6] =
    ["hash", "target", "num_warps", "shared", "triton_version", "device_type"];

/// The files of a variant that repeat its code object as text.
const TEXT_FORMS: [&str; 5] = ["source", "ttir", "ttgir", "llir", "amdgcn"];

/// What a variant's JSON says.
#[derive(Clone)]
pub(crate) struct Metadata {
    pub(super) name: String,
    pub(super) arch: String,
    shared: u64,
    block_size: Option<u32>,
    variant: Variant,
}

impl Metadata {
    /// Triton's size is fixed when it compiles, so it counts as static although a launch passes it.
    pub(super) fn apply(&self, kernel: &mut Kernel) {
        kernel.lds_bytes = kernel.lds_bytes.saturating_add(self.shared);
        kernel.accuracy = Accuracy::Measured;
        kernel.block_size = self.block_size.or(kernel.block_size);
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
    // Without a code object, the IR reads the JSON beside it.
    let irs: FxHashSet<_> = entries
        .iter()
        .filter(|entry| is_ir(entry))
        .map(|entry| entry.path.with_extension("json"))
        .collect();
    entries.retain(|entry| {
        !irs.contains(&entry.path)
            || !matches!(
                json_beside(&entry.path.with_extension("llir"), false)[..],
                [Found::Image(_)]
            )
    });
    entries
}

/// The code object that belongs with another file of Triton's.
fn binary_of_variant(path: &Path) -> Option<PathBuf> {
    let extension = path.extension()?.to_str()?;
    if extension == "llir" || extension != "json" && !TEXT_FORMS.contains(&extension) {
        return None;
    }
    let name = path.file_name()?.to_str()?;
    let binary = path.with_file_name(name.trim_start_matches(GROUP_PREFIX)).with_extension("hsaco");
    let is_tritons = || extension != "json" || !json_beside(&binary, false).is_empty();
    (binary.is_file() && is_tritons()).then_some(binary)
}

/// Reads a file of an unknown format if it is Triton's JSON.
pub(super) fn read(file: &fat_binary::Other, origin: &Origin) -> Option<Vec<Found>> {
    if !to_utf8(&file.head()[..file.head().len().min(512)]).trim_ascii_start().starts_with(b"{") {
        return None;
    }
    // Sorted or indented, the JSON has this key far from its start.
    let start = file.prefix(limits::TRITON_JSON_BYTES);
    memchr::memmem::find(&to_utf8(&start), b"\"num_warps\"")?;
    let found = match file.read() {
        Ok(bytes) => parse(&bytes, origin.clone(), false),
        Err(damage) => unreadable(origin.clone(), damage),
    };
    (!found.is_empty()).then_some(found)
}

/// Gives the kernels of one input the sizes in the JSON files that lie beside them.
pub(super) fn pair(found: &mut Vec<Found>, path: &Path) {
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
        found.extend(json);
    } else {
        tidy_members(found);
    }
    let damaged: FxHashSet<_> = found
        .iter()
        .filter(|item| matches!(item, Found::Unreadable(_)))
        .filter_map(|item| stem_if(item, &["json"]))
        .collect();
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
                let is_json_damaged = damaged.contains(&stem(&image.origin));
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

/// Does for the members of an archive what is done for files by looking beside them: drops the
/// text forms of each code object, and reports JSON that should be Triton's and is not.
fn tidy_members(found: &mut Vec<Found>) {
    let binaries: FxHashSet<_> =
        found.iter().filter_map(|item| stem_if(item, &["hsaco"])).collect();
    if binaries.is_empty() {
        return;
    }
    found.retain(|item| stem_if(item, &TEXT_FORMS).is_none_or(|stem| !binaries.contains(&stem)));
    let expected = |item: &Found| match item {
        Found::Image(Image { content: Content::Amdgpu(binary, kernels), origin, .. }) => {
            is_tritons(binary, kernels).then(|| stem(origin))
        }
        _ => {
            let group = stem_if(item, &["json"])?;
            Some(group.with_file_name(group.file_name()?.to_str()?.strip_prefix(GROUP_PREFIX)?))
        }
    };
    let expected: FxHashSet<_> = found.iter().filter_map(expected).collect();
    let is_expected = |stem: PathBuf| expected.contains(&stem) && binaries.contains(&stem);
    for item in found {
        if stem_if(item, &["json"]).is_some_and(is_expected)
            && let Found::Other(NotGpuCode { origin, reason: None, .. }) = item
        {
            *item =
                Found::Unreadable(Unreadable::new(origin.clone(), "Triton's metadata is damaged"));
        }
    }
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

/// The stem of what was found, if its file has one of these extensions.
fn stem_if(item: &Found, extensions: &[&str]) -> Option<PathBuf> {
    let origin = match item {
        Found::Image(image) => &image.origin,
        Found::Other(other) => &other.origin,
        Found::Unreadable(unreadable) => &unreadable.origin,
        Found::Unlinked(file) => &file.origin,
        Found::Packed(host) => &host.origin,
    };
    origin.has_extension(extensions).then(|| stem(origin))
}

/// Triton writes one kernel with no static LDS, and names itself only in the debug info.
fn is_tritons(binary: &Amdgpu, kernels: &[Kernel]) -> bool {
    let names_no_compiler = binary.producer.as_ref().is_none_or(|name| name.starts_with("Linker:"));
    let names_triton = |bytes: &[u8]| memchr::memmem::find(bytes, b"\0triton\0").is_some();
    matches!(kernels, [only] if only.lds_bytes == 0)
        && names_no_compiler
        && binary.has_debug_info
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
    let text = to_utf8(&text[..text.len().min(4 * limits::TRITON_JSON_BYTES)]);
    let opening = text.iter().filter(|byte| !byte.is_ascii_whitespace()).take(8);
    let is_told =
        opening.eq(b"{\"hash\":") || memchr::memmem::find(&text, b"\"triton_version\"").is_some();
    let document = match text.len() <= limits::TRITON_JSON_BYTES {
        true => serde_json::from_slice::<Value>(&text).map_err(|e| format!("is damaged: {e}")),
        false => Err("is far too large".to_owned()),
    };
    let document = match document {
        Ok(document) => document,
        Err(cause) if is_expected || is_told => {
            return damaged(origin, cause);
        }
        Err(_) => return Vec::new(),
    };
    let telling = TELLING_FIELDS.iter().filter(|field| document.get(field).is_some()).count();
    if !is_expected && telling < 3 {
        return Vec::new();
    }
    let (backend, arch) = target(&document);
    if let Some(backend) = backend.filter(|backend| *backend != "hip") {
        let reason =
            if backend == "cuda" { NotCheckedReason::Cuda } else { NotCheckedReason::OtherGpu };
        return not_checked(
            origin,
            reason,
            format!("Triton's metadata for the `{backend}` back end"),
        );
    }
    let (name, shared) = (document["name"].as_str(), document["shared"].as_u64());
    let metadata = match (name, shared, arch) {
        (Some(name), Some(shared), Some(arch)) => Metadata {
            name: name.to_owned(),
            arch: arch.to_owned(),
            shared,
            block_size: block_size(&document),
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

/// The back end and the processor, as far as they are given.
///
/// Triton 3 writes `target: {backend, arch}` and 2.3 `target: [backend, arch]`. In 2.2, `target`
/// has `gfx_arch`, or else only CUDA's `capability`. 2.1 has `arch` in its place: a list that
/// starts with the triple, or CUDA's number.
fn target(document: &Value) -> (Option<&str>, Option<&str>) {
    let (target, arch) = (&document["target"], &document["arch"]);
    let processors =
        [&target["arch"], &target["gfx_arch"], &target[1], arch, &arch["gfx_arch"], &arch[1]];
    let processor = processors.into_iter().find_map(Value::as_str);
    let is_numbered = target["capability"].is_number() || arch.is_number();
    let backend = target["backend"].as_str().or(target[0].as_str()).or_else(|| {
        // PyTorch calls an AMD GPU `cuda` too.
        let device = document["device_type"].as_str().filter(|device| *device != "cuda");
        processor.is_none().then(|| device.or(is_numbered.then_some("cuda")))?
    });
    (backend, processor)
}

/// A launch has `num_warps` waves. Triton 3 gives their size twice, and Triton 2 under `target`.
fn block_size(document: &Value) -> Option<u32> {
    let wave_size = document["warp_size"].as_u64().or(document["target"]["warp_size"].as_u64())?;
    let size = document["num_warps"].as_u64()?.saturating_mul(wave_size);
    Some(size.try_into().unwrap_or(u32::MAX)).filter(|&size| size > 0)
}

fn folder(origin: &Origin) -> String {
    let stem = stem(origin);
    let stem = std::path::absolute(&stem).unwrap_or(stem);
    let name = stem.parent().and_then(Path::file_name).unwrap_or_default();
    name.to_string_lossy().into_owned()
}
