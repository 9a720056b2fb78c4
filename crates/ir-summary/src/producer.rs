//! Which compiler, and which LLVM, a module says it came from.

use crate::{Producer, Writer};

/// The last `ATTR_KIND_*` in each release's `LLVMBitCodes.h`.
const LAST_ATTRIBUTE_KINDS: [(u32, u64); 5] = [(14, 78), (15, 84), (16, 86), (19, 95), (22, 105)];

impl Writer {
    /// Whether the module has an attribute that this release of LLVM is known to refuse. A
    /// release before the writer's may refuse it for other reasons too.
    pub fn is_refused_by(self, llvm_major: u32) -> bool {
        let known = LAST_ATTRIBUTE_KINDS.iter().find(|(release, _)| *release >= llvm_major);
        llvm_major < self.llvm_major && known.is_some_and(|(_, last)| self.attribute_kind > *last)
    }
}

pub(crate) fn writer(identification: Option<&[u8]>, attribute_kind: u64) -> Option<Writer> {
    let llvm_major = major(str::from_utf8(identification?).ok()?.strip_prefix("LLVM")?)?;
    Some(Writer { llvm_major, attribute_kind })
}

/// `ident` is the first `llvm.ident` string and `writer` the bitcode identification string.
pub(crate) fn producer(ident: Option<&[u8]>, writer: Option<&[u8]>) -> Option<Producer> {
    let ident = ident.filter(|ident| !ident.is_empty()).map(String::from_utf8_lossy);
    let writer = writer.map(String::from_utf8_lossy);
    let llvm_major = (ident.as_deref().and_then(release_of_ident))
        .or_else(|| major(writer.as_deref()?.strip_prefix("LLVM")?));
    Some(Producer { description: ident.or(writer)?.into_owned(), llvm_major })
}

/// The LLVM release in text such as `AMD clang version 19.0.0git`.
///
/// Apple's clang gives `None`, because its version numbers are not LLVM's.
///
/// ```
/// assert_eq!(ir_summary::clang_major("Debian clang version 19.1.7 (3)"), Some(19));
/// assert_eq!(ir_summary::clang_major("Linker: LLD 19.1.7"), None);
/// ```
pub fn clang_major(text: &str) -> Option<u32> {
    major_after("clang version ", text)
}

/// Intel's and Rust's compilers are left out: their version numbers are not LLVM's.
fn release_of_ident(ident: &str) -> Option<u32> {
    let others = ["flang version ", "flang-new version ", "LLVM version "];
    clang_major(ident).or_else(|| others.iter().find_map(|marker| major_after(marker, ident)))
}

fn major_after(marker: &str, text: &str) -> Option<u32> {
    major(text.split_once(marker).filter(|_| !text.starts_with("Apple"))?.1)
}

fn major(version: &str) -> Option<u32> {
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::producer;

    fn release(ident: Option<&str>, writer: Option<&str>) -> Option<u32> {
        producer(ident.map(str::as_bytes), writer.map(str::as_bytes))?.llvm_major
    }

    #[test]
    fn the_compiler_outranks_the_writer() {
        assert_eq!(release(Some("Debian clang version 19.1.7 (3)"), Some("LLVM22.1.8")), Some(19));
        assert_eq!(release(Some("AMD clang version 18.0.0git (roc-6.2.0)"), None), Some(18));
    }

    #[test]
    fn a_vendor_version_is_not_an_llvm_release() {
        let rustc = Some("rustc version 1.95.0 (59807616e 2026-04-14)");
        assert_eq!(release(rustc, Some("LLVM22.1.2-rust-1.95.0-stable")), Some(22));
        assert_eq!(release(rustc, None), None);
        assert_eq!(release(Some("Apple clang version 15.0.0"), Some("APPLE_1_1500.3")), None);
        assert_eq!(release(Some("Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4"), None), None);
    }

    #[test]
    fn the_writer_stands_in_for_a_missing_ident() {
        let found = producer(None, Some(b"LLVM14.0.6")).unwrap();
        assert_eq!((found.description.as_str(), found.llvm_major), ("LLVM14.0.6", Some(14)));
        assert_eq!(producer(None, None), None);
    }
}
