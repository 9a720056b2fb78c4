//! Unwrap host files, archives, bundles and wheels into GPU images.
//!
//! [`unwrap`] decides by content what a file is, opens every container inside it, and shows each
//! [`Item`] to a visitor. It opens no file and does not parse the images it finds.
//!
//! ```
//! use fat_binary::{Content, ImageKind, Origin, unwrap};
//!
//! // An offload bundle with one entry: offset, size, id length, id, then the image.
//! let id = "hip-amdgcn-amd-amdhsa--gfx90a:xnack+";
//! let mut file = b"__CLANG_OFFLOAD_BUNDLE__".to_vec();
//! for field in [1, 56 + id.len() as u64, 4, id.len() as u64] {
//!     file.extend(field.to_le_bytes());
//! }
//! file.extend(id.bytes().chain(*b"BC\xC0\xDE"));
//!
//! let found = unwrap(file.into(), &Origin::default(), |item| match item.content {
//!     Content::Image(image) => Some((image.kind, image.target)),
//!     _ => None,
//! });
//! assert_eq!(found, [Some((ImageKind::Bitcode, Some("gfx90a:xnack+".into())))]);
//! ```

mod archive;
mod bundle;
mod foreign;
mod format;
mod host;
mod intel;
mod iree;
mod item;
mod kpack;
mod limits;
mod node;
mod offload_binary;
mod origin;
mod packed;
mod pager;
mod reader;
mod tar_file;
mod walk;
mod zip_file;

pub use archive::{is_archive, is_thin_archive};
pub use format::is_bundle;
pub use host::is_device_section;
pub use item::{Content, Damage, Export, Host, Image, ImageKind, Item, Other, Reference, Unopened};
pub use origin::{Origin, Runtime, Step};
pub use pager::Pager;
pub use walk::{unwrap, unwrap_paged};
