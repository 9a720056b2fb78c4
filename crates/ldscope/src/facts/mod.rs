//! What is known about the inputs once they are read and analysed. Rules see nothing else.

mod binary;
mod given_ir;
mod import;
mod inference;
mod intel;
mod ir;
mod ir_source;
mod kernel;
mod launch;
mod layout;
mod library;
mod limit;
mod not_checked;
mod object;
mod origin;
mod source_path;
mod spir;
mod variants;

use gpu_targets::{Code, Device, Load};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use self::binary::Binary;
pub(crate) use self::import::Import;
pub(crate) use self::intel::{Intel, IntelImage};
pub(crate) use self::ir::{Ir, IrSettings, newest_producer, target_of};
pub(crate) use self::ir_source::{Detail, Trail, Waypoint};
pub(crate) use self::kernel::Ruling;
pub use self::kernel::{Accuracy, Kernel, Resources};
pub(crate) use self::launch::{Launch, Variant};
pub(crate) use self::layout::{Difference, Layout, LayoutSource, Variable};
pub(crate) use self::library::{Bundle, Library};
pub use self::limit::Limit;
pub(crate) use self::not_checked::{NotChecked, NotCheckedReason};
pub use self::object::Object;
pub(crate) use self::object::{Evidence, Shadow};
pub use self::origin::Origin;
pub(crate) use self::variants::Need;
use crate::Options;
use crate::link::Link;
use crate::load::Unreadable;
use crate::pattern::{SpellingCache, setting_for};
use crate::wording::unique;

/// Everything that was found in the inputs of one run.
#[derive(Default)]
#[non_exhaustive]
pub struct Facts {
    /// The GPU code, in the order of the inputs.
    pub objects: Vec<Object>,
    /// The inputs were given as one link, even if none came of it.
    pub(crate) is_link: bool,
    /// The device links, one for each target.
    pub(crate) links: Vec<Link>,
    /// The paths that the user gave, as opposed to those found in folders.
    pub(crate) named: rustc_hash::FxHashSet<std::path::PathBuf>,
    pub(crate) unreadable: Vec<Unreadable>,
    /// What is sound and may matter on a GPU, but is not ours to read.
    pub(crate) passed_over: Vec<NotChecked>,
    /// The `--device`s, each as it was read for these inputs.
    pub(crate) devices: Vec<Device>,
    /// The positions of the allowances that excused nothing, once the rules have run.
    pub(crate) unused_allowances: Vec<usize>,
    pub(crate) spellings: SpellingCache,
    /// The compiler warned of LDS in a function that no kernel reaches, so that is worth telling.
    pub(crate) warned_of_unreached_lds: bool,
}

impl Facts {
    /// Adds what the options say of devices and launches.
    pub(crate) fn settle(mut self, options: &Options) -> Self {
        self.devices = unique(options.devices.iter().map(|&device| self.meant_device(device)));
        for bundle in self.objects.chunk_by_mut(in_one_bundle) {
            match bundle[0].intel() {
                Some(_) => intel::assign_devices(bundle, &self.devices),
                None => limit::assign_devices(bundle, &self.devices),
            }
        }
        binary::share_rereads(&mut self.objects);
        if !options.ir.is_empty() {
            let (given, unreadable) = given_ir::GivenIr::load(options);
            given.lend_to(&mut self.objects);
            self.unreadable.extend(unreadable);
        }
        if !options.dynamic_lds.is_empty() {
            let kernels = self.objects.par_iter_mut().flat_map(|object| &mut object.kernels);
            kernels.for_each(|kernel| add_dynamic_lds(kernel, options, &self.spellings));
        }
        self.objects.iter_mut().for_each(|object| object.settle_slm(options.device_asan));
        self
    }

    /// `11.0.0` is gfx1100 to AMD's users and Ice Lake to Intel's, so the code at hand decides.
    fn meant_device(&self, device: Device) -> Device {
        let (Some(amd), Some(family)) = (device.as_gfx_version(), device.intel()) else {
            return device;
        };
        let (intel_code, amd_code): (Vec<_>, Vec<_>) =
            self.objects.iter().partition(|object| object.intel().is_some());
        let fits_amd = amd_code.iter().any(|object| {
            let loads = |(code, gpu): (Code, _)| !matches!(code.load_on(gpu), Load::Never(_));
            object.code().zip(amd.amd()).is_some_and(loads)
        });
        let fits_intel = (intel_code.iter().filter_map(|object| object.intel_family()))
            .any(|own| own.overlaps(family));
        let is_intel = !intel_code.is_empty() && (amd_code.is_empty() || fits_intel && !fits_amd);
        if is_intel { device } else { amd }
    }

    /// Where each file with code sits, by the name that findings give it.
    pub(crate) fn files_by_name(&self) -> FxHashMap<String, &Origin> {
        let origins = self.objects.iter().flat_map(|object| {
            object.ir().map_or(std::slice::from_ref(&object.origin), |ir| &ir.origins)
        });
        origins.map(|origin| (origin.file_name(), origin)).collect()
    }

    /// The objects that were read from IR.
    pub(crate) fn ir(&self) -> impl Iterator<Item = (&Object, &Ir)> {
        self.objects.iter().filter_map(|object| Some((object, object.ir()?)))
    }
}

fn in_one_bundle(a: &Object, b: &Object) -> bool {
    a.bundle.is_some() && a.bundle == b.bundle && a.origin.path == b.origin.path
}

fn add_dynamic_lds(kernel: &mut Kernel, options: &Options, spellings: &SpellingCache) {
    let launch =
        setting_for(&kernel.symbol, spellings, &options.dynamic_lds, |launch| &launch.kernels);
    if let Some(launch) = launch {
        kernel.request_dynamic_lds(launch.bytes);
    }
}
