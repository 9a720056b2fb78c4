//! Reads Intel images, and lends each the SPIR-V that lies beside it.

use std::path::{Path, PathBuf};

use code_object::intel::{self, Format};
use elf_flags::Header;
use rustc_hash::FxHashMap;

use super::found::{not_checked, other, unreadable};
use super::{Content, Found, Image, Linkable, Loader};
use crate::code::IntelImage;
use crate::files::read_file;
use crate::model::{NotCheckedReason, Origin};

impl Loader {
    /// `is_bundled` tells offloaded code from a file that a link would hand to lld.
    pub(super) fn intel(
        &self,
        bytes: &[u8],
        origin: Origin,
        is_bundled: bool,
        place: impl FnOnce(Origin, Content) -> Image,
    ) -> Vec<Found> {
        if self.is_for_link && !is_bundled {
            let header = Header::parse(bytes).ok();
            let description = if header.is_some() { "code for an Intel GPU" } else { "SPIR-V" };
            return other(origin, description, header.map(Linkable::Elf));
        }
        match intel::read(bytes) {
            Ok(module) if module.format == Format::Shader => {
                not_checked(origin, NotCheckedReason::OtherGpu, "SPIR-V for Vulkan or OpenGL")
            }
            Ok(module) => {
                let mut image = IntelImage::new(module);
                if !image.has_spirv
                    && origin.is_whole_file()
                    && let Some(spirv) = spirv_beside(&origin)
                {
                    image.module.adopt_variables(&spirv);
                }
                vec![Found::Image(place(origin, Content::Intel(Box::new(image))))]
            }
            Err(error) => unreadable(origin, error),
        }
    }
}

/// The file that `ocloc` writes next to a binary. It is only a help, so damage costs the names.
fn spirv_beside(origin: &Origin) -> Option<intel::Module> {
    let path = spirv_names(origin.path()).into_iter().find(|path| path.is_file())?;
    intel::read(&read_file(&path).ok()?).ok()
}

/// [`spirv_beside`] for the members of a zip.
pub(super) fn lend_zipped_spirv(found: &mut [Found]) {
    let name = |item: &Found| match item {
        Found::Image(Image { origin, .. }) if origin.unpacked_file() == *origin => {
            origin.inner.steps().last()?.file_name().map(PathBuf::from)
        }
        _ => None,
    };
    let mut images: Vec<_> = found.iter_mut().filter_map(|i| Some((name(i)?, image(i)?))).collect();
    let (spirv, native): (Vec<_>, Vec<_>) =
        images.iter_mut().partition(|(_, image)| image.module.format == Format::Spirv);
    let spirv: FxHashMap<_, _> = spirv.into_iter().map(|(name, i)| (&*name, &i.module)).collect();
    for (name, image) in native.into_iter().filter(|(_, image)| !image.has_spirv) {
        if let Some(module) = spirv_names(name).iter().find_map(|name| spirv.get(name)) {
            image.module.adopt_variables(module);
        }
    }
}

fn spirv_names(binary: &Path) -> [PathBuf; 2] {
    [binary.with_added_extension("spv"), binary.with_extension("spv")]
}

/// A fat binary's SPIR-V repeats the kernels of its native code. It names their variables and
/// is then dropped, so that no kernel counts twice.
pub(super) fn fold_fat_binaries(found: &mut [Found]) {
    let in_one_bundle = |a: &Found, b: &Found| match (a, b) {
        (Found::Image(a), Found::Image(b)) => a.bundle.is_some() && a.bundle == b.bundle,
        _ => false,
    };
    for bundle in found.chunk_by_mut(in_one_bundle) {
        let is_native = |item: &mut Found| image(item).is_some_and(|i| i.module.device.is_some());
        if !bundle.iter_mut().any(is_native) {
            continue;
        }
        let spirv = bundle.iter_mut().filter_map(take_spirv).last();
        let mut images: Vec<_> = bundle.iter_mut().filter_map(image).collect();
        for image in &mut images {
            if let Some(spirv) = &spirv {
                image.module.adopt_variables(spirv);
                image.has_spirv = true;
            }
        }
        images.sort_by_key(|image| image.family().map(|family| family.name()));
        for siblings in images.chunk_by_mut(|a, b| a.family() == b.family()) {
            let has_siblings = siblings.len() > 1;
            for image in siblings.iter_mut().filter(|i| has_siblings && i.family().is_some()) {
                let version = image.module.device.and_then(|device| device.ip_version);
                image.design = version.map(|version| version.to_string());
            }
        }
    }
}

fn image(item: &mut Found) -> Option<&mut IntelImage> {
    match item {
        Found::Image(Image { content: Content::Intel(image), .. }) => Some(image),
        _ => None,
    }
}

fn take_spirv(item: &mut Found) -> Option<intel::Module> {
    let Found::Image(Image { content: Content::Intel(image), origin, .. }) = item else {
        return None;
    };
    let module = (image.module.format == Format::Spirv).then(|| image.module.clone())?;
    *item = other(origin.clone(), "SPIR-V", None).pop()?;
    Some(module)
}
