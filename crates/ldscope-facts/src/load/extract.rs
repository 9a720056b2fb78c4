//! Shows a caller the bytes of each code object as it is read, so that none need be kept.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Content, Found, Image, Loader, Settings, analyse, read_files};
use crate::model::Origin;
use crate::object::{Facts, Object};

pub(super) type Visitor = Arc<dyn Fn(&Object, &[u8]) + Send + Sync>;

impl Facts {
    /// [`Self::of_files`], which also shows `visit` each image of machine code, bitcode or SPIR-V
    /// with its decompressed bytes. The calls come from several threads, in no fixed order.
    pub fn extract(
        paths: &[PathBuf],
        settings: &Settings,
        visit: impl Fn(&Object, &[u8]) + Send + Sync + 'static,
    ) -> Self {
        let visitor: Visitor = Arc::new(visit);
        let loader = Loader { visitor: Some(visitor.clone()), ..Loader::FILES };
        let (found, needed) = read_files(&loader, paths, settings);
        // Only the join tells which images of a kpack archive belong to the inputs.
        let mut found = Loader::WITH_BYTES.join_packed(found);
        for item in &mut found {
            if let Found::Image(image) = item
                && let Some(bytes) = take_bytes(image)
            {
                show(&visitor, image, &bytes);
            }
        }
        settings.apply(analyse(found, settings).with_loads(paths, needed))
    }
}

impl Loader {
    /// [`Self::image`], for a loader that may have a visitor.
    pub(super) fn visit_image(&self, image: fat_binary::Image, origin: Origin) -> Vec<Found> {
        let Some(visitor) = &self.visitor else { return self.image(image, origin) };
        let bytes = image.bytes.clone();
        let mut found = self.image(image, origin);
        // Bitcode for the host comes first as such, ahead of the images that it embeds.
        if let [Found::Image(image)] = &mut found[..] {
            take_bytes(image);
            show(visitor, image, &bytes);
        }
        found
    }
}

fn take_bytes(image: &mut Image) -> Option<bytes::Bytes> {
    let Content::Amdgpu(elf, _) = &mut image.content else { return None };
    elf.bytes.take()
}

fn show(visitor: &Visitor, image: &Image, bytes: &[u8]) {
    visitor(&image.clone().into_object(&Settings::default()), bytes);
}
