//! Which of the named GPUs would load each object, and so whose limits it is held to.

use gpu_targets::{Code, Device, Load, TargetId};

use super::{Facts, Object};
use crate::collections::unique;
use crate::model::Vendor;

impl Facts {
    pub(crate) fn assign_devices(&mut self, devices: &[Device]) {
        self.devices = unique(devices.iter().map(|&device| self.meant_device(device)));
        for bundle in self.objects.chunk_by_mut(Object::shares_bundle_with) {
            for &device in &self.devices {
                match bundle[0].vendor() {
                    Vendor::Amd => device.amd().map(|target| assign_amd(bundle, device, target)),
                    Vendor::Intel => device.intel().map(|_| assign_intel(bundle, device)),
                };
            }
        }
    }

    /// `11.0.0` is gfx1100 to AMD's users and Ice Lake to Intel's, so the code at hand decides.
    fn meant_device(&self, device: Device) -> Device {
        let (Some(amd), Some(family)) = (device.as_gfx_version(), device.intel()) else {
            return device;
        };
        let objects = || self.objects.iter();
        let has = |vendor| objects().any(|object| object.vendor() == vendor);
        let loads = |(code, gpu): (Code, _)| !matches!(code.load_on(gpu), Load::Never(_));
        let fits_amd = objects().any(|object| object.code().zip(amd.amd()).is_some_and(loads));
        let fits_intel = objects().filter_map(Object::intel_family).any(|own| own.overlaps(family));
        let is_intel = has(Vendor::Intel) && (!has(Vendor::Amd) || fits_intel && !fits_amd);
        if is_intel { device } else { amd }
    }
}

fn assign_amd(bundle: &mut [Object], device: Device, target: TargetId) {
    if let [only] = bundle
        && (only.code().is_none() || !only.has_fixed_target())
    {
        return only.devices.push(device);
    }
    let with_code = |(index, object): (usize, &Object)| Some((index, object.code()?));
    let (indices, codes): (Vec<_>, Vec<_>) =
        bundle.iter().enumerate().filter_map(with_code).unzip();
    let selection = gpu_targets::select(target, &codes);
    let fallback = bundle.iter().position(Object::is_amd_spirv);
    let fallback = fallback.filter(|_| !selection.missing.is_empty());
    for index in selection.chosen.into_iter().map(|chosen| indices[chosen]).chain(fallback) {
        bundle[index].devices.push(device);
    }
}

fn assign_intel(bundle: &mut [Object], device: Device) {
    // The driver compiles lone SPIR-V for any device, and code that names none may be for any.
    if let [only] = bundle
        && (only.intel_family().is_none() && only.ip_version().is_none() || only.has_spirv())
    {
        return only.devices.push(device);
    }
    // The driver takes the code for the very chip before that for a paired one.
    let is_own =
        |object: &Object| object.ip_version().is_some_and(|v| Some(v) == device.ip_version());
    let has_own = bundle.iter().any(is_own);
    let serves = |object: &Object| object.is_native_for(device) && (is_own(object) || !has_own);
    if bundle.iter().any(serves) {
        bundle.iter_mut().filter(|object| serves(object)).for_each(|own| own.devices.push(device));
    } else if let Some(object) = bundle.iter_mut().find(|object| object.has_spirv()) {
        // One native image stands for the bundle's SPIR-V, and is still held to its own GPU too.
        object.devices.extend(object.intel_family().map(Device::from));
        object.devices.push(device);
    }
}
