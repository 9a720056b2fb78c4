//! The fields of a JSON report.
//!
//! The same records are read back from saved reports, which every later release must open. So a
//! field is never renamed, and a new one has a default or is marked `skip_deserializing`.

use std::num::NonZeroUsize;

use diag_render::Location;
use ldscope_facts::{Launch, Vendor};
use serde::{Deserialize, Serialize};

use crate::wording::NotCheckedRecord;

#[derive(Serialize, Deserialize)]
pub(crate) struct Document<D, O = Vec<ObjectRecord>> {
    pub(crate) schema: u32,
    /// `--kernel`, `--target` or `--top` left some kernels out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) filtered: bool,
    pub(crate) objects: O,
    /// What could not be read, so that a saved report never looks more complete than it is.
    #[serde(default)]
    pub(crate) diagnostics: D,
    #[serde(skip_deserializing)]
    pub(super) not_checked: Vec<NotCheckedRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ObjectRecord {
    #[serde(default)]
    pub(super) input: String,
    #[serde(default)]
    pub(super) origin: String,
    #[serde(default)]
    pub(super) kind: String,
    pub(crate) target: Option<String>,
    #[serde(default)]
    pub(super) code_object_version: Option<u32>,
    pub(crate) kernels: Vec<KernelRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct KernelRecord {
    pub(crate) symbol: String,
    #[serde(skip_deserializing)]
    pub(super) name: String,
    pub(crate) lds_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lowered_bytes: Option<u64>,
    #[serde(default)]
    pub(super) dynamic_bytes: u64,
    pub(super) lds_limit: Option<u64>,
    pub(crate) accuracy: String,
    #[serde(flatten)]
    pub(super) launch: Option<Launch>,
    #[serde(flatten)]
    pub(crate) resources: ResourcesRecord,
    #[serde(flatten, skip_deserializing)]
    pub(super) amd: Option<AmdRecord>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(super) location: Option<Location>,
    /// `ir`, `inferred` or `spirv`; null where the input does not tell the variables.
    #[serde(skip_deserializing)]
    pub(super) variables_from: Option<&'static str>,
    #[serde(default)]
    pub(crate) variables: Vec<VariableRecord>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(super) difference: Option<DifferenceRecord>,
}

/// What only AMD kernels have.
#[derive(Serialize)]
pub(super) struct AmdRecord {
    pub(super) max_block_size: Option<u32>,
    /// The size that `occupancy` is true of.
    pub(super) block_size: Option<u32>,
    pub(super) block_size_assumed: bool,
    pub(super) takes_dynamic_lds: bool,
    pub(super) next_wave: Option<NextWaveRecord>,
    pub(super) stack: Vec<ArrayRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) stack_cycle: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct NextWaveRecord {
    pub(super) occupancy: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lds_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) vgprs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sgprs: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct ArrayRecord {
    pub(super) name: String,
    pub(super) size: u64,
    pub(super) path: Vec<String>,
    #[serde(rename = "type")]
    pub(super) type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) location: Option<Location>,
}

/// The measured size less what the variables add up to.
#[derive(Serialize)]
pub(super) struct DifferenceRecord {
    pub(super) bytes: i128,
    pub(super) cause: &'static str,
}

/// Only machine code has these.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ResourcesRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) scratch_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dynamic_stack: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) vgprs: Option<u32>,
    /// Null for Intel code, as is `sgprs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) agprs: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sgprs: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) vgpr_spills: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sgpr_spills: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wave_size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) occupancy: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_occupancy: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) occupancy_limited_by: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct VariableRecord {
    pub(crate) symbol: String,
    pub(crate) name: String,
    pub(super) offset: u64,
    pub(crate) size: u64,
    #[serde(skip_deserializing)]
    pub(super) lowering: &'static str,
    #[serde(rename = "struct")]
    pub(super) holder: Option<String>,
    #[serde(skip_deserializing)]
    pub(super) path: Vec<String>,
    /// The functions left out of the middle of a very long `path`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(super) path_omitted: Option<NonZeroUsize>,
    #[serde(default)]
    pub(super) through_indirect_call: bool,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub(super) type_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(super) location: Option<Location>,
}

impl ObjectRecord {
    pub(crate) fn vendor(&self) -> Vendor {
        match (&*self.kind, self.target.as_deref()) {
            ("zebin" | "intel-legacy", _) | (_, Some("spir64")) => Vendor::Intel,
            _ => Vendor::Amd,
        }
    }
}

impl KernelRecord {
    /// The LDS that a launch adds, where the input or the user said.
    pub(crate) fn known_dynamic_bytes(&self) -> Option<u64> {
        (self.dynamic_bytes > 0 || self.launch.is_some()).then_some(self.dynamic_bytes)
    }
}
