//! Which GPUs each path runs on.

mod advice;
mod human;
mod json;
mod verdict;

use std::path::PathBuf;

use gpu_targets::{Device, Gpu, Processor, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{CodeFormat, Facts, Object, Origin, Vendor};

pub(crate) use self::human::write_human;
pub(crate) use self::json::write_json;
use self::verdict::{Coverage, Verdict};
use crate::check::{Checker, Outcome};

/// The answer for some paths.
pub(crate) struct Support {
    inputs: Vec<Input>,
    /// The user named GPUs, where otherwise each target that has code is listed.
    is_for_devices: bool,
    /// What could not be read, and what `HSA_OVERRIDE_GFX_VERSION` changes.
    pub(crate) outcome: Outcome,
}

/// One path.
struct Input {
    name: String,
    rows: Vec<Row>,
    notes: Vec<String>,
    helps: Vec<String>,
}

/// One path on one GPU, or on the GPUs that one target stands for.
struct Row {
    /// The target id, the Intel family, or the triple of SPIR-V.
    target: String,
    /// The GPU that the verdict is for; `None` for SPIR-V, which is for any.
    device: Option<Device>,
    products: Vec<&'static str>,
    coverage: Coverage,
    /// The relative whose code it could load instead.
    relative: Option<Processor>,
}

impl Support {
    pub(crate) fn of(paths: &[PathBuf], checker: &Checker) -> Self {
        let is_for_devices = !checker.options.devices.is_empty();
        let (mut inputs, mut all) = (Vec::new(), Vec::new());
        for path in unique(paths) {
            let mut facts = Facts::of_files(std::slice::from_ref(path), &checker.settings());
            let rows = match is_for_devices {
                true => device_rows(&mut facts, checker),
                false => target_rows(&facts, checker),
            };
            let name = Origin::of_file(path).path_text();
            // "None" would be a verdict on what could not be read.
            if !facts.objects.is_empty() || facts.unreadable.is_empty() {
                let notes = advice::notes(&name, &facts, &rows, is_for_devices);
                let helps = advice::helps(&name, &facts, &rows, &checker.options, is_for_devices);
                inputs.push(Input { name, rows, notes, helps });
            }
            all.push(facts);
        }
        let mut reader = checker.clone();
        reader
            .rules
            .retain(|rule| rule.is_about_reading || rule.code() == crate::rules::GFX_OVERRIDE);
        Self { inputs, is_for_devices, outcome: reader.run_rules(all.into_iter().collect()) }
    }

    /// Whether every GPU that the user named loads all of every path.
    pub(crate) fn serves_all(&self) -> bool {
        let mut rows = self.inputs.iter().flat_map(|input| &input.rows);
        !self.is_for_devices || rows.all(|row| row.coverage.verdict() < Verdict::Partly)
    }
}

fn device_rows(facts: &mut Facts, checker: &Checker) -> Vec<Row> {
    let devices = facts.devices.clone();
    let row = |device: Device| {
        let unusable = verdict::unusable_kernels(facts, checker, device);
        let coverage = Coverage::of(facts, device, &checker.options, &unusable);
        let relative = advice::relative(facts, device, &coverage, &checker.options);
        let (target, products) = (device.gpu().to_string(), Vec::from_iter(device.product()));
        Row { target, device: Some(device), products, coverage, relative }
    };
    devices.into_iter().map(row).collect()
}

/// A row for each processor or family that has code, and for each kind of SPIR-V.
fn target_rows(facts: &Facts, checker: &Checker) -> Vec<Row> {
    let compiled = || facts.objects.iter().filter(|object| object.has_fixed_target());
    let gpu = |object: &Object| match object.amd_target() {
        Some(target) => Some(Device::from(TargetId::new(target.processor()))),
        None => object.intel_family().map(Device::from),
    };
    let mut targets = unique(compiled().filter_map(gpu));
    targets.sort();
    let row = |&target: &Device| {
        let mut gpus = vec![target];
        if let Some(generic) = target.amd().map(TargetId::processor).filter(|p| p.is_generic()) {
            gpus = generic.members().map(|member| TargetId::new(member).into()).collect();
            // A member with code of its own has a row of its own.
            if !gpus.iter().all(|gpu| targets.contains(gpu)) {
                gpus.retain(|gpu| !targets.contains(gpu));
            }
        }
        let device = *gpus.first()?;
        Some(Row {
            target: target.to_string(),
            device: Some(device),
            products: products_of(&gpus.iter().map(|gpu| gpu.gpu()).collect::<Vec<_>>()),
            coverage: Coverage::of(facts, device, &checker.options, &[]),
            relative: None,
        })
    };
    let spirv_row = |(vendor, triple): (Vendor, &str)| {
        let is_portable = |object: &&Object| {
            object.vendor() == vendor
                && (object.has_spirv() || object.format() == CodeFormat::Spirv)
        };
        let coverage = Coverage::compiled_at_load(facts, vendor, is_portable)?;
        Some(Row {
            target: triple.to_owned(),
            device: None,
            products: Vec::new(),
            coverage,
            relative: None,
        })
    };
    let spirv = [(Vendor::Amd, "amdgcnspirv"), (Vendor::Intel, "spir64")].into_iter();
    targets.iter().filter_map(row).chain(spirv.filter_map(spirv_row)).collect()
}

fn products_of(gpus: &[Gpu]) -> Vec<&'static str> {
    let products = Device::products().filter(|product| gpus.contains(&product.gpu()));
    products.filter_map(Device::product).collect()
}
