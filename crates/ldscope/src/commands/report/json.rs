//! Makes the records of a JSON report, and writes them.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use diag_render::names::{demangle, symbol_text};
use gpu_targets::NextWave;
use lds_lowering_analysis::Holder;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{
    Facts, KernelRef, LayoutSource, Object, Resources, StackArray, Variable, Vendor,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::Selection;
use super::schema::{
    AmdRecord, ArrayRecord, DifferenceRecord, Document, KernelRecord, NextWaveRecord, ObjectRecord,
    ResourcesRecord, VariableRecord,
};
use crate::check::{JSON_SCHEMA, Outcome};
use crate::wording::{self, not_checked_records};

/// The records that are made before any is written and freed.
const OBJECTS_PER_THREAD: usize = 16;

/// A list whose items are made as they are written.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// How much is worked out for a kernel's record.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Figures,
    Variables,
    Whole,
    /// Source lines cost a pass over each function's debug info, so they come with `--kernel` only.
    WithSources,
}

/// What a report would hold of the figures, and of the variables of the kernels that need them.
pub(crate) fn records(
    facts: &Facts,
    needs_variables: impl Fn(&[u8]) -> bool + Sync,
) -> Vec<ObjectRecord> {
    let kernel = |kernel: KernelRef| {
        let is_needed = needs_variables(kernel.symbol());
        kernel_record(kernel, if is_needed { Detail::Variables } else { Detail::Figures })
    };
    let record = |object: &Object| object_record(object, object.kernel_refs().collect(), kernel);
    facts.objects.par_iter().map(record).collect()
}

pub(crate) fn write_json(
    out: &mut impl Write,
    selection: &Selection,
    top: Option<usize>,
    outcome: &Outcome,
) -> io::Result<()> {
    let kernels = match selection.sort.is_some() || top.is_some() {
        true => selection.sorted(top),
        false => selection.kernels().to_vec(),
    };
    let address = |object: &Object| std::ptr::from_ref(object).addr();
    let by_object = group_by(kernels.iter().copied(), |kernel| address(kernel.object()));
    let by_object: FxHashMap<_, _> =
        by_object.into_iter().map(|own| (address(own[0].object()), own)).collect();
    // A library has each kernel once for each target.
    let symbols = unique(kernels.iter().map(|kernel| kernel.symbol()));
    let names: FxHashMap<_, _> = symbols.into_par_iter().map(|own| (own, demangle(own))).collect();
    let detail = if selection.is_by_name { Detail::WithSources } else { Detail::Whole };
    let record = |kernel: KernelRef| KernelRecord {
        name: names[kernel.symbol()].clone(),
        ..kernel_record(kernel, detail)
    };
    let record = |object: &&Object| {
        let own = by_object.get(&address(object)).cloned().unwrap_or_default();
        let is_filtered_out = own.is_empty() && (selection.is_by_name || top.is_some());
        (!is_filtered_out).then(|| object_record(object, own, record))
    };
    let batches = selection.objects.chunks(OBJECTS_PER_THREAD * rayon::current_num_threads());
    let objects = || {
        batches.clone().flat_map(|batch| batch.par_iter().filter_map(record).collect::<Vec<_>>())
    };
    diag_render::write_json(
        out,
        &Document {
            schema: JSON_SCHEMA,
            filtered: kernels.len() < selection.unfiltered,
            objects: Streamed(objects),
            diagnostics: &outcome.diagnostics,
            not_checked: not_checked_records(&outcome.facts),
        },
    )
}

fn object_record(
    object: &Object,
    kernels: Vec<KernelRef>,
    record: impl Fn(KernelRef) -> KernelRecord + Send + Sync,
) -> ObjectRecord {
    // The kernels of a binary share its debug info, and would wait for whichever decodes it.
    let batch = if object.amdgpu().is_some() { usize::MAX } else { 1 };
    let kernels = kernels.into_par_iter().with_min_len(batch).map(record).collect();
    if let Some(binary) = object.amdgpu() {
        binary.forget_debug_info();
    }
    ObjectRecord {
        input: object.origin.file_name(),
        origin: object.origin.to_string(),
        kind: object.kind().to_owned(),
        target: object.target_name(),
        code_object_version: object.code_object_version(),
        kernels,
    }
}

fn kernel_record(kernel: KernelRef, detail: Detail) -> KernelRecord {
    let symbol = symbol_text(&kernel.symbol);
    let layout = match detail {
        Detail::Figures => None,
        Detail::Variables | Detail::Whole => kernel.layout_without_sources(),
        Detail::WithSources => kernel.layout(),
    };
    let is_whole = matches!(detail, Detail::Whole | Detail::WithSources);
    let variables_from = layout.as_ref().map(|layout| match layout.source {
        LayoutSource::Inferred => "inferred",
        LayoutSource::Spirv => "spirv",
        LayoutSource::Ir { .. } => "ir",
    });
    let difference = layout.as_ref().and_then(|layout| layout.difference(&kernel));
    let variables = layout.map(|layout| layout.variables).unwrap_or_default();
    KernelRecord {
        variables_from,
        difference: difference
            .map(|found| DifferenceRecord { bytes: found.signed_bytes(), cause: found.label() }),
        name: String::new(),
        lds_bytes: kernel.lds_bytes,
        lowered_bytes: kernel.lowered_bytes,
        dynamic_bytes: kernel.dynamic_bytes,
        lds_limit: kernel.limit().map(|limit| limit.bytes),
        accuracy: kernel.accuracy.to_string(),
        launch: kernel.launch().cloned(),
        resources: kernel
            .resources
            .map(|resources| resources_record(kernel, resources))
            .unwrap_or_default(),
        amd: (is_whole && kernel.object().vendor() == Vendor::Amd).then(|| amd_record(kernel)),
        location: (detail == Detail::WithSources).then(|| kernel.location()).flatten(),
        variables: variables
            .into_iter()
            .map(|variable| variable_record(variable, &symbol))
            .collect(),
        symbol,
    }
}

fn amd_record(kernel: KernelRef) -> AmdRecord {
    let block_size = wording::block_size(kernel);
    let next_wave = wording::usage(kernel).and_then(|(used, processor)| used.next_wave(processor));
    let (arrays, cycle) =
        kernel.stack().map(|stack| (stack.arrays, stack.cycle)).unwrap_or_default();
    let array = |StackArray { name, size, path, type_name, location, .. }| {
        let path = path.steps.iter().map(|step| symbol_text(&step.symbol)).collect();
        ArrayRecord { name, size, path, type_name, location }
    };
    AmdRecord {
        max_block_size: kernel.max_block_size,
        block_size,
        block_size_assumed: block_size != kernel.block_size,
        takes_dynamic_lds: kernel.takes_dynamic_lds,
        next_wave: next_wave.map(|NextWave { occupancy, lds_bytes, vgprs, sgprs, .. }| {
            NextWaveRecord { occupancy, lds_bytes, vgprs, sgprs }
        }),
        stack: arrays.into_iter().map(array).collect(),
        stack_cycle: cycle.iter().map(|symbol| symbol_text(symbol)).collect(),
    }
}

fn resources_record(kernel: KernelRef, resources: Resources) -> ResourcesRecord {
    let occupancy = kernel.occupancy();
    let is_amd = kernel.object().vendor() == Vendor::Amd;
    ResourcesRecord {
        scratch_bytes: Some(resources.scratch_bytes),
        dynamic_stack: Some(resources.has_dynamic_stack),
        vgprs: Some(resources.usage.vgprs),
        agprs: Some(is_amd.then_some(resources.usage.agprs)),
        sgprs: Some(is_amd.then_some(resources.usage.sgprs)),
        vgpr_spills: Some(resources.vgpr_spills),
        sgpr_spills: Some(resources.sgpr_spills),
        wave_size: Some(resources.usage.wave_size),
        occupancy: occupancy.map(|occupancy| occupancy.waves),
        max_occupancy: occupancy.map(|occupancy| occupancy.max_waves),
        occupancy_limited_by: occupancy
            .map(|occupancy| occupancy.limiters().map(|limiter| limiter.to_string()).collect()),
    }
}

fn variable_record(variable: Variable, kernel: &str) -> VariableRecord {
    VariableRecord {
        symbol: symbol_text(&variable.symbol),
        offset: variable.offset,
        size: variable.size,
        lowering: variable.lowering(),
        holder: variable.holder.map(|holder| match holder {
            Holder::ModuleStruct => "llvm.amdgcn.module.lds".to_owned(),
            _ => format!("llvm.amdgcn.kernel.{kernel}.lds"),
        }),
        path: variable.path.steps.iter().map(|step| symbol_text(&step.symbol)).collect(),
        path_omitted: NonZeroUsize::new(variable.path.steps.iter().map(|step| step.omitted).sum()),
        through_indirect_call: variable.path.unknown_call.is_some(),
        name: variable.name,
        type_name: variable.type_name,
        location: variable.location,
    }
}
