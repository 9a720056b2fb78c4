//! Follows a container's pointer to another file: a thin archive's member, or ROCm's kpack.

use fat_binary::Reference;

use super::found::{not_checked, unreadable};
use super::kpack::PackedHost;
use super::kpack_order::SearchPaths;
use super::{Found, Loader};
use crate::files::{on_disk, read_file};
use crate::model::{NotCheckedReason, Origin};

impl Loader {
    pub(super) fn follow(&self, reference: Reference, origin: Origin) -> Vec<Found> {
        match reference {
            Reference::ThinMember { .. } if !origin.unpacked_file().is_whole_file() => {
                not_checked(origin, NotCheckedReason::Packed, "a member of a zipped thin archive")
            }
            // A nested thin archive has no folder for its paths, which could lead back to the outer
            // file.
            Reference::ThinMember { .. } if origin.inner.steps().len() > 1 => {
                unreadable(origin, "a thin archive cannot be inside another file")
            }
            Reference::ThinMember { path } => {
                let path = on_disk(origin.path().with_file_name("").join(path));
                // A pipe or device named by a file could block for ever.
                if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                    return unreadable(origin, "it is not a regular file");
                }
                match read_file(&path) {
                    Ok(bytes) if fat_binary::is_thin_archive(&bytes) => {
                        unreadable(origin, "a thin archive cannot hold another")
                    }
                    Ok(bytes) => self.unwrap(bytes, &origin),
                    Err(cause) => unreadable(origin, cause),
                }
            }
            // Many files share an archive, so it waits for `join_packed`.
            Reference::Kpack { binary, search_paths } => {
                let (origin, search_paths) = (origin.file(), SearchPaths::new(search_paths));
                vec![Found::Packed(Box::new(PackedHost { origin, binary, search_paths }))]
            }
            _ => {
                not_checked(origin, NotCheckedReason::UnknownFormat, "a reference to another file")
            }
        }
    }
}
