//! Tells what a file is that no binary format claims: text IR, Triton's JSON, or none of ours.

use std::borrow::Cow;

use memchr::memmem;

use super::found::{not_checked, other, unreadable};
use super::{Found, Image, Loader, triton};
use crate::files::to_utf8;
use crate::limits;
use crate::model::{NotCheckedReason, Origin};

/// A file with such a name should be GPU code or a package, so one that is not is worth telling.
const CODE_EXTENSIONS: [&str; 10] =
    ["bc", "co", "hipfb", "hsaco", "kpack", "spv", "vmfb", "whl", "zebin", "zip"];

/// How the lines of IR start, where those of a flex scanner, which is also a `.ll`, do not.
const IR_LINE_STARTS: [&str; 6] =
    ["target triple", "target datalayout", "source_filename", "define ", "declare ", "@"];

impl Loader {
    pub(super) fn text(&self, file: &fat_binary::Other, origin: Origin) -> Vec<Found> {
        if let Some(found) = triton::read(file, &origin).filter(|_| !self.is_for_link) {
            return found;
        }
        let start = file.prefix(limits::TEXT_START_BYTES);
        if is_utf16_ir(&start) {
            return unreadable(origin, "it is LLVM IR saved as UTF-16; save it as UTF-8");
        }
        // IR whose first line is damaged is still to be reported.
        let is_ir = ir_summary::detect(&start).is_some()
            || origin.has_extension(&["ll"]) && has_ir_lines(&start);
        if is_ir {
            return match file.read() {
                Ok(bytes) => self.ir(bytes, origin, Image::alone),
                Err(damage) => unreadable(origin, damage),
            };
        }
        let is_text = !start.iter().take(512).any(|&byte| byte == 0);
        if is_text && is_ptx(&start) {
            return not_checked(origin, NotCheckedReason::Cuda, "CUDA code");
        }
        let description = match (start.is_empty(), is_text) {
            (true, _) => "an empty file",
            (_, true) => "text, but not LLVM IR",
            (_, false) => "a file of an unknown format",
        };
        match origin.has_extension(&CODE_EXTENSIONS) {
            true => not_checked(origin, NotCheckedReason::UnknownFormat, description),
            false => other(origin, description, None),
        }
    }
}

/// Whether IR that could not be parsed is for a CPU, and embeds no device code.
pub(super) fn is_plain_host_ir(text: &[u8]) -> bool {
    let has = |word: &str| memmem::find(text, word.as_bytes()).is_some();
    let gpu_words = ["amdgcn", "amdgpu", "spir", "nvptx", "__hip_fatbin", "llvm.embedded.object"];
    let triple = memmem::find(text, b"target triple = \"").map(|at| &text[at..]);
    let is_whole = |rest: &[u8]| rest.contains(&b'\n');
    triple.is_some_and(is_whole) && !gpu_words.into_iter().any(has)
}

/// Windows PowerShell redirects output as UTF-16, which LLVM does not read either.
fn is_utf16_ir(start: &[u8]) -> bool {
    matches!(to_utf8(start), Cow::Owned(text) if ir_summary::detect(&text).is_some())
}

fn has_ir_lines(start: &[u8]) -> bool {
    lines(start).any(|line| IR_LINE_STARTS.iter().any(|word| line.starts_with(word.as_bytes())))
}

/// PTX opens with `.version`, and then `.target`.
fn is_ptx(start: &[u8]) -> bool {
    let mut code = lines(start).filter(|line| !line.is_empty() && !line.starts_with(b"//"));
    [&b".version"[..], b".target"]
        .iter()
        .all(|word| code.next().is_some_and(|l| l.starts_with(word)))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii)
}
