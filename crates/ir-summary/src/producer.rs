//! Which compiler, and which LLVM, a module says it came from.

use crate::Producer;

/// `ident` is the first `llvm.ident` string and `writer` the bitcode identification string.
pub(crate) fn producer(ident: Option<&[u8]>, writer: Option<&[u8]>) -> Option<Producer> {
    let ident = ident.filter(|ident| !ident.is_empty()).map(String::from_utf8_lossy);
    let writer = writer.map(String::from_utf8_lossy);
    let llvm_major = (ident.as_deref().and_then(release_of_ident))
        .or_else(|| major(writer.as_deref()?.strip_prefix("LLVM")?));
    Some(Producer { description: ident.or(writer)?.into_owned(), llvm_major })
}

/// Apple's, Intel's and Rust's own version numbers are not LLVM's.
fn release_of_ident(ident: &str) -> Option<u32> {
    if ident.starts_with("Apple") {
        return None;
    }
    ["clang version ", "flang version ", "flang-new version ", "LLVM version "]
        .into_iter()
        .find_map(|marker| major(ident.split_once(marker)?.1))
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
