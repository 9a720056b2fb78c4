//! The report as a JSON document.

use std::io::{self, Write};

use diag_render::names::{demangle, symbol_text};
use diag_render::{Diagnostic, Location};
use lds_lowering_analysis::Holder;
use rayon::prelude::*;
use serde::Serialize;

use super::{Entry, Selection};
use crate::facts::{Detail, Launch, Object, Resources, Variable};
use crate::outcome::JSON_SCHEMA;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    objects: Vec<ObjectRecord>,
    /// What could not be read, so that a saved report never looks more complete than it is.
    diagnostics: &'a [Diagnostic],
}

#[derive(Serialize)]
struct ObjectRecord {
    input: String,
    origin: String,
    kind: &'static str,
    target: Option<String>,
    kernels: Vec<KernelRecord>,
}

#[derive(Serialize)]
struct KernelRecord {
    symbol: String,
    name: String,
    lds_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lowered_bytes: Option<u64>,
    dynamic_bytes: u64,
    lds_limit: Option<u64>,
    accuracy: String,
    #[serde(flatten)]
    launch: Option<Launch>,
    #[serde(flatten)]
    resources: Option<ResourcesRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Location>,
    variables: Vec<VariableRecord>,
}

#[derive(Serialize)]
struct ResourcesRecord {
    scratch_bytes: u64,
    dynamic_stack: bool,
    vgprs: u32,
    agprs: u32,
    sgprs: u32,
    vgpr_spills: u32,
    sgpr_spills: u32,
    wave_size: u32,
    occupancy: Option<u32>,
    max_occupancy: Option<u32>,
    occupancy_limited_by: Vec<String>,
}

#[derive(Serialize)]
struct VariableRecord {
    symbol: String,
    name: String,
    offset: u64,
    size: u64,
    lowering: &'static str,
    #[serde(rename = "struct")]
    holder: Option<String>,
    path: Vec<String>,
    through_indirect_call: bool,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    type_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Location>,
}

pub(crate) fn write_json(
    out: &mut impl Write,
    selection: &Selection,
    top: Option<usize>,
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    let mut entries = if selection.sort.is_some() || top.is_some() {
        selection.sorted(top)
    } else {
        selection.entries().to_vec()
    };
    entries.sort_by_key(|entry| entry.position);
    // Source lines cost a pass over each function's debug info, so they come with `--kernel` only.
    let detail = if selection.is_by_name { Detail::Sources } else { Detail::Symbols };
    let objects = selection.objects.par_iter().filter_map(|&(position, object)| {
        let own = &entries[entries.partition_point(|entry| entry.position < position)
            ..entries.partition_point(|entry| entry.position <= position)];
        let is_filtered_out = own.is_empty() && (selection.is_by_name || top.is_some());
        (!is_filtered_out).then(|| object_record(object, own, detail))
    });
    diag_render::write_json(
        out,
        &Document { schema: JSON_SCHEMA, objects: objects.collect(), diagnostics },
    )
}

fn object_record(object: &Object, entries: &[Entry], detail: Detail) -> ObjectRecord {
    ObjectRecord {
        input: object.origin.file_name(),
        origin: object.origin.to_string(),
        kind: object.kind(),
        target: object.target_name(),
        kernels: entries.par_iter().map(|entry| kernel_record(entry, detail)).collect(),
    }
}

fn kernel_record(entry: &Entry, detail: Detail) -> KernelRecord {
    let Entry { object, index, kernel, .. } = *entry;
    let symbol = symbol_text(&kernel.symbol);
    let variables = object.layout(index, detail).map(|layout| layout.variables).unwrap_or_default();
    KernelRecord {
        name: demangle(&kernel.symbol),
        lds_bytes: kernel.lds_bytes,
        lowered_bytes: kernel.lowered_bytes,
        dynamic_bytes: kernel.dynamic_bytes,
        lds_limit: object.limit(kernel).map(|limit| limit.bytes),
        accuracy: kernel.accuracy.to_string(),
        launch: kernel.launch().cloned(),
        resources: kernel.resources.map(|resources| resources_record(entry, resources)),
        location: (detail == Detail::Sources).then(|| object.kernel_location(index)).flatten(),
        variables: variables
            .into_iter()
            .map(|variable| variable_record(variable, &symbol))
            .collect(),
        symbol,
    }
}

fn resources_record(entry: &Entry, resources: Resources) -> ResourcesRecord {
    let occupancy = entry.object.occupancy(entry.kernel);
    ResourcesRecord {
        scratch_bytes: resources.scratch_bytes,
        dynamic_stack: resources.has_dynamic_stack,
        vgprs: resources.usage.vgprs,
        agprs: resources.usage.agprs,
        sgprs: resources.usage.sgprs,
        vgpr_spills: resources.vgpr_spills,
        sgpr_spills: resources.sgpr_spills,
        wave_size: resources.usage.wave_size,
        occupancy: occupancy.map(|occupancy| occupancy.waves),
        max_occupancy: occupancy.map(|occupancy| occupancy.max_waves),
        occupancy_limited_by: occupancy
            .iter()
            .flat_map(|occupancy| occupancy.limiters())
            .map(|limiter| limiter.to_string())
            .collect(),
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
        path: variable
            .trail
            .waypoints
            .iter()
            .map(|waypoint| symbol_text(&waypoint.symbol))
            .collect(),
        through_indirect_call: variable.trail.unknown_call.is_some(),
        name: variable.name,
        type_name: variable.type_name,
        location: variable.location,
    }
}
