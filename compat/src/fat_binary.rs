//! Every public item of `fat-binary` at 101ec00.

use ::fat_binary::*;

use crate::checks::*;

const _: () = {
    implements!(Content: Clone + Debug + Threads + Unwinds);
    fn each_variant(it: Content) -> Content {
        match it {
            Content::Image(_) => Content::Image(any::<Image>()),
            Content::Host(_) => Content::Host(any::<Host>()),
            Content::Foreign(_) => Content::Foreign(any::<String>()),
            Content::Reference(_) => Content::Reference(any::<Reference>()),
            Content::Other(_) => Content::Other(any::<Other>()),
            Content::Damage(_) => Content::Damage(any::<Damage>()),
            _ => it,
        }
    }
};

const _: () = {
    implements!(Damage: Clone + Debug + Display + Eq + PartialEq + Threads + Unwinds + std::error::Error);
    fn public_fields(it: Damage) {
        let _: u64 = it.offset;
        let _: String = it.cause;
    }
};

const _: () = {
    implements!(Export: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Export) {
        let _: usize = it.ordinal;
        let _: String = it.kernel;
        let _: u32 = it.dynamic_shared_bytes;
        let _: Option<[u32; 3]> = it.block_size;
    }
};

const _: () = {
    implements!(Host: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: Host) {
        let _: bytes::Bytes = it.bytes;
        let _: String = it.description;
        let _: bool = it.is_object;
    }
};

const _: () = {
    implements!(Image: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: Image) {
        let _: ImageKind = it.kind;
        let _: bytes::Bytes = it.bytes;
        let _: Option<Origin> = it.bundle;
        let _: Option<String> = it.target;
        let _: bool = it.relocatable;
        let _: Vec<Export> = it.exports;
    }
};

const _: () = {
    implements!(ImageKind: Clone + Copy + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: ImageKind) -> ImageKind {
        match it {
            ImageKind::AmdgpuElf => ImageKind::AmdgpuElf,
            ImageKind::Bitcode => ImageKind::Bitcode,
            ImageKind::Zebin => ImageKind::Zebin,
            ImageKind::IntelLegacy => ImageKind::IntelLegacy,
            ImageKind::SpirV => ImageKind::SpirV,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Item: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: Item) {
        let _: Origin = it.origin;
        let _: Content = it.content;
    }
};

const _: () = {
    implements!(Origin: Clone + Debug + Default + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn steps(it: &Origin) -> &[Step] { Origin::steps(it) }
    fn join(it: &Origin, step: Step) -> Origin { Origin::join(it, step) }
    fn file(it: &Origin) -> Origin { Origin::file(it) }
    fn file_label(it: &Origin, input: &str) -> String { Origin::file_label(it, input) }
};

const _: () = {
    implements!(Other: Clone + Debug + Threads + Unwinds);
    fn head(it: &Other) -> &[u8] { Other::head(it) }
    fn read(it: &Other) -> Result<bytes::Bytes, Damage> { Other::read(it) }
};

const _: () = {
    implements!(Reference: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Reference) -> Reference {
        match it {
            Reference::ThinMember { .. } => Reference::ThinMember { path: any::<std::path::PathBuf>() },
            Reference::Kpack { .. } => Reference::Kpack { binary: any::<String>(), search_paths: any::<Vec<String>>() },
            _ => it,
        }
    }
};

const _: () = {
    implements!(Step: Clone + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Step) -> Step {
        match it {
            Step::ZipMember { .. } => Step::ZipMember { index: any::<usize>(), name: any::<std::sync::Arc<str>>() },
            Step::ArchiveMember { .. } => Step::ArchiveMember { index: any::<usize>(), name: any::<std::sync::Arc<str>>() },
            Step::PackedBinary { .. } => Step::PackedBinary { name: any::<std::sync::Arc<str>>() },
            Step::Section { .. } => Step::Section { name: any::<std::sync::Arc<str>>() },
            Step::Bundle { .. } => Step::Bundle { number: any::<usize>() },
            Step::Executable { .. } => Step::Executable { number: any::<usize>() },
            Step::Entry { .. } => Step::Entry { index: any::<usize>(), id: any::<std::sync::Arc<str>>() },
            _ => it,
        }
    }
    fn file_name(it: &Step) -> Option<&str> { Step::file_name(it) }
};

const _: () = {
    fn unwrap<T: Send>(bytes: bytes::Bytes, origin: &Origin, visit: impl Fn(Item) -> T + Sync) -> Vec<T> { ::fat_binary::unwrap(bytes, origin, visit) }
};
