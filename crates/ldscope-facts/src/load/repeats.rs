//! Counts once a device that an Intel fat binary holds twice, as `64.bmg` and `64.20.1.0`.

use code_object::intel::{Device, Module};
use rustc_hash::FxHashMap;

use super::{Content, Found, Image};

/// Drops each member that has the device and the kernels of the first one for that device. If the
/// kernels differ, a driver may load either, so both are checked.
pub(super) fn drop_repeated_devices(found: &mut Vec<Found>) {
    let mut first_of = FxHashMap::default();
    let is_repeat = |item| {
        let (image, module, device) = member(item)?;
        // Without an IP version, only the members' names tell the steppings of a family apart.
        let name = image.label.as_ref().filter(|_| device.ip_version.is_none());
        let first = *first_of.entry((image.bundle.as_ref()?, device, name)).or_insert(module);
        Some(!std::ptr::eq(first, module) && first.kernels == module.kernels)
    };
    let repeats: Vec<_> = found.iter().map(is_repeat).collect();
    let mut repeats = repeats.into_iter();
    found.retain(|_| repeats.next().flatten() != Some(true));
}

fn member(item: &Found) -> Option<(&Image, &Module, Device)> {
    let Found::Image(image @ Image { content: Content::Intel(intel), .. }) = item else {
        return None;
    };
    Some((image, &intel.module, intel.module.device?))
}
