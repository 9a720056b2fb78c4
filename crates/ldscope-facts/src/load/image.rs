//! Unwraps one file and hands each image to its reader.

use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use elf_flags::Header;
use fat_binary::{ImageKind, Item, Step};
use ir_summary::{CallingConvention, Module};

use super::found::{not_checked, other, unreadable};
use super::{Content, Found, Image, Linkable, NotGpuCode, intel, iree, repeats, reread, text_file};
use crate::code::Amdgpu;
use crate::collections::unique;
use crate::files::{TemporaryFiles, read_file};
use crate::host::HostElf;
use crate::model::{NotCheckedReason, Origin, Unreadable};

/// The constant through which host code registers its embedded bundle.
const FATBIN_WRAPPER: &[u8] = b"__hip_fatbin_wrapper";

/// Reads files into images.
pub(crate) struct Loader {
    /// What lld would not take as device code is no image.
    pub(super) is_for_link: bool,
    /// Keep each code object's bytes, as a link needs their symbols.
    pub(super) keep_bytes: bool,
    /// Is shown each image.
    pub(super) visitor: Option<super::extract::Visitor>,
}

impl Loader {
    pub(crate) const FILES: Self = Self { is_for_link: false, keep_bytes: false, visitor: None };
    pub(crate) const LINK: Self = Self { is_for_link: true, keep_bytes: true, visitor: None };
    pub(super) const WITH_BYTES: Self =
        Self { is_for_link: false, keep_bytes: true, visitor: None };

    /// Everything in a file, in order.
    pub(crate) fn file(&self, path: &Path) -> Vec<Found> {
        let origin = Origin::of_file(path);
        match read_file(path) {
            Ok(bytes) => self.unwrap(bytes, &origin),
            Err(cause) => unreadable(origin, cause),
        }
    }

    pub(super) fn unwrap(&self, bytes: Bytes, origin: &Origin) -> Vec<Found> {
        let visit = |item| self.item(item, origin);
        let found = fat_binary::unwrap_paged(bytes, &origin.inner, &TemporaryFiles, visit);
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        repeats::drop_repeated_devices(&mut found);
        intel::fold_fat_binaries(&mut found);
        intel::lend_zipped_spirv(&mut found);
        iree::split_into_bundles(&mut found);
        found
    }

    fn item(&self, item: Item, container: &Origin) -> Vec<Found> {
        use fat_binary::Content as Kind;
        let origin = container.within(item.origin);
        match item.content {
            Kind::Image(image) if origin.inner.is_embedded() => {
                // Only a magic suggested that this is GPU code.
                let mut found = self.visit_image(image, origin);
                found.retain(|item| !matches!(item, Found::Unreadable(_)));
                found
            }
            Kind::Image(image) => self.visit_image(image, origin),
            Kind::Host(host) => {
                let may_be_unlinked = !host.is_object && !host.holds_code && !self.is_for_link;
                match may_be_unlinked
                    .then_some(&host.bytes)
                    .and_then(|bytes| HostElf::parse(bytes)?.unlinked(&origin))
                {
                    Some(file) => vec![Found::Unlinked(file)],
                    None => other(
                        origin,
                        host.format,
                        Header::parse(&host.bytes).ok().map(Linkable::Elf),
                    ),
                }
            }
            Kind::Foreign(description) => match item.unopened {
                Some(unopened) => not_checked(origin, unopened.into(), description),
                None => other(origin, description, None),
            },
            Kind::Reference(reference) => self.follow(reference, origin),
            Kind::Damage(damage) => unreadable(origin, damage),
            Kind::Other(file) => self.text(&file, origin),
            _ => {
                not_checked(origin, NotCheckedReason::UnknownFormat, "a file of an unknown format")
            }
        }
    }

    pub(super) fn image(&self, image: fat_binary::Image, origin: Origin) -> Vec<Found> {
        let (bundle, label, awaits_link) = (image.bundle, image.target, image.relocatable);
        let is_bundled = bundle.is_some() && !awaits_link;
        let place =
            |origin, content| Image { bundle, label, awaits_link, ..Image::alone(origin, content) };
        match image.kind {
            ImageKind::Bitcode => self.ir(image.bytes, origin, place),
            ImageKind::AmdgpuElf => match Amdgpu::read(image.bytes, self.keep_bytes, || {
                reread::is_possible(&origin)
            }) {
                Ok((binary, mut kernels)) => {
                    if let Err(cause) = iree::add_exports(&mut kernels, &image.exports) {
                        return unreadable(origin, cause);
                    }
                    vec![Found::Image(place(origin, Content::Amdgpu(Box::new(binary), kernels)))]
                }
                Err(error) => unreadable(origin, error),
            },
            ImageKind::Zebin | ImageKind::IntelLegacy | ImageKind::SpirV => {
                let found = self.intel(&image.bytes, origin, is_bundled, place);
                found.into_iter().map(|item| iree::with_exports(item, &image.exports)).collect()
            }
            _ => not_checked(origin, NotCheckedReason::OtherGpu, "code for another kind of GPU"),
        }
    }

    pub(super) fn ir(
        &self,
        bytes: Bytes,
        origin: Origin,
        place: impl FnOnce(Origin, Content) -> Image,
    ) -> Vec<Found> {
        let module = match ir_summary::read(bytes.clone()) {
            Ok(module) => module,
            Err(_) if text_file::is_plain_host_ir(&bytes) => {
                return other(origin, "LLVM IR for a CPU", None);
            }
            Err(error) => {
                let location = origin.location(error.position);
                return vec![Found::Unreadable(Unreadable {
                    location,
                    ..Unreadable::new(origin, error)
                })];
            }
        };
        if is_for_amdgpu(&module) {
            return vec![Found::Image(place(origin, Content::Ir(Arc::new(module))))];
        }
        if is_spir(&module) && !self.is_for_link {
            return vec![Found::Image(place(origin, Content::Spir(Arc::new(module))))];
        }
        // No compiler embeds bundles within bundles, and following them need never end.
        let is_bundled = |step: &Step| matches!(step, Step::Bundle { .. } | Step::Entry { .. });
        let is_host = !origin.inner.steps().iter().any(is_bundled);
        let embedded = embedded_bundles(&module).take_while(|_| is_host).flat_map(|bundle| {
            match fat_binary::is_bundle(&bundle) {
                true => self.unwrap(bundle.into(), &origin),
                false => unreadable(origin.clone(), "the bundle embedded in it has lost its magic"),
            }
        });
        let triple = module.triple.to_string();
        let description = match triple.is_empty() {
            true => "LLVM IR with no target, kernel or LDS".to_owned(),
            false => format!("LLVM IR for {triple}"),
        };
        let reason = gpu_of_triple(&triple);
        let linkable = Some(Linkable::Bitcode { triple });
        let itself = NotGpuCode { origin: origin.clone(), description, linkable, reason };
        std::iter::once(Found::Other(itself)).chain(embedded).collect()
    }
}

/// IR without a triple is taken as ours if it has what only GPU code has, as `llc -mtriple` would.
fn is_for_amdgpu(module: &Module) -> bool {
    let triple = module.triple.to_string();
    let is_gpu_global = |global: &ir_summary::Global| {
        global.as_function().is_some_and(|function| {
            function.convention != CallingConvention::Other
                || function.target_cpu.as_ref().is_some_and(|cpu| cpu.starts_with(b"gfx"))
        }) || global.as_variable().is_some_and(|variable| variable.address_space == 3)
    };
    gpu_targets::is_amdgpu_triple(&triple)
        || triple.is_empty() && module.globals.iter().any(is_gpu_global)
}

/// Whether it is for OpenCL or SYCL: `spir64` or `spirv64`, but not for Vulkan or an AMD GPU.
fn is_spir(module: &Module) -> bool {
    let triple = module.triple.to_string();
    triple.starts_with("spir") && !triple.contains("vulkan") && !triple.contains("amd")
}

/// Why IR with this triple, which is not read as ours, is GPU code all the same.
fn gpu_of_triple(triple: &str) -> Option<NotCheckedReason> {
    let is_other_gpu = ["air", "dxil", "r600", "spir"].iter().any(|arch| triple.starts_with(arch));
    match triple.starts_with("nvptx") {
        true => Some(NotCheckedReason::Cuda),
        false => is_other_gpu.then_some(NotCheckedReason::OtherGpu),
    }
}

fn embedded_bundles(module: &Module) -> impl Iterator<Item = Vec<u8>> {
    let wrappers = module.globals.iter().filter(|global| global.name.starts_with(FATBIN_WRAPPER));
    let bundles = wrappers
        .filter_map(|wrapper| wrapper.as_variable())
        .flat_map(|wrapper| wrapper.references.iter().copied());
    let offloaded = module
        .iter()
        .filter(|(_, global)| global.name.starts_with(b"llvm.embedded.object"))
        .map(|(id, _)| id);
    let arrays = unique(bundles.chain(offloaded)).into_iter();
    arrays.filter_map(|array| module.byte_array(array)).filter(|bytes| !bytes.is_empty())
}
