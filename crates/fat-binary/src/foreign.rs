//! What is recognised and not opened.

use infer::archive;

use crate::Unopened;

/// Something that is not AMD or Intel GPU code as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foreign {
    /// A noun phrase.
    pub(crate) description: &'static str,
    pub(crate) unopened: Option<Unopened>,
}

pub(crate) const CUDA: Foreign = Foreign::unopened(Unopened::Cuda, "CUDA code");

impl Foreign {
    /// Something that cannot hold GPU code.
    pub(crate) const fn harmless(description: &'static str) -> Self {
        Self { description, unopened: None }
    }

    pub(crate) const fn unopened(why: Unopened, description: &'static str) -> Self {
        Self { description, unopened: Some(why) }
    }

    /// The package or compressed file that starts with `head`, if it is one.
    pub(crate) fn package(head: &[u8]) -> Option<Self> {
        let formats: [(infer::Matcher, _); 13] = [
            (archive::is_tar, "a tar archive"),
            (archive::is_gz, "a gzip file"),
            (archive::is_zst, "a zstd file"),
            (archive::is_xz, "an xz file"),
            (archive::is_bz2, "a bzip2 file"),
            (archive::is_lz4, "an LZ4 file"),
            (archive::is_lz, "an lzip file"),
            (archive::is_7z, "a 7-Zip archive"),
            (archive::is_rar, "a RAR archive"),
            (archive::is_rpm, "an RPM package"),
            (archive::is_cpio, "a cpio archive"),
            (archive::is_cab, "a cabinet file"),
            (|head| head.starts_with(b"hsqs"), "a SquashFS image"),
        ];
        let (_, description) = formats.into_iter().find(|(starts, _)| starts(head))?;
        Some(Self::unopened(Unopened::Packed, description))
    }
}
