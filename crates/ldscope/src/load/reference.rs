//! Follows a container's pointer to another file.

use fat_binary::Reference;

use super::file::on_disk;
use super::image::{Loader, other, unreadable};
use super::{Found, read_file};
use crate::facts::Origin;

impl Loader {
    pub(super) fn follow(&self, reference: Reference, origin: Origin) -> Vec<Found> {
        match reference {
            // Its paths would mean nothing there, and could lead back to the file around it.
            Reference::ThinMember { .. } if origin.inner.steps().len() > 1 => {
                unreadable(origin, "a thin archive cannot be inside another file")
            }
            Reference::ThinMember { path } => {
                let path = on_disk(origin.path().with_file_name("").join(path));
                // A pipe or device named by a file could block for ever.
                let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
                match if is_special {
                    Err("it is not a regular file".to_owned())
                } else {
                    read_file(&path)
                } {
                    Ok(bytes) if bytes.starts_with(b"!<thin>") => {
                        unreadable(origin, "a thin archive cannot hold another")
                    }
                    Ok(bytes) => self.unwrap(bytes, &origin),
                    Err(cause) => unreadable(origin, cause),
                }
            }
            Reference::Kpack { search_paths, .. } => {
                unreadable(origin, format!("its device code is in {}", search_paths.join(" or ")))
            }
            _ => other(origin, "a reference to another file", None),
        }
    }
}
