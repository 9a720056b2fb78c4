//! The kernels that a zebin's `.ze_info` section describes.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::{ASAN_ARGUMENT, ASAN_PREFIX, FUNCTION_HOLDER, Kernel, LocalArgument, SlmAllocMode};
use crate::yaml::{self, Node};

/// What the driver assumes of a local argument that states no alignment.
const DEFAULT_SLM_ALIGNMENT: u64 = 16;

#[derive(Default)]
pub(super) struct ZeInfo {
    pub(super) kernels: Vec<Kernel>,
    /// Whether the host can see a variable of the sanitizer.
    pub(super) has_asan_global: bool,
}

pub(super) fn read(section: &[u8]) -> Result<ZeInfo, String> {
    let text = std::str::from_utf8(section).map_err(|error| error.to_string())?;
    let mut reader = Reader::default();
    yaml::walk(text, |path, node| reader.visit(path, node))
        .map_err(|(place, cause)| format!("line {}: {cause}", place.line()))?;
    if !reader.has_known_key {
        return Err("has neither `version` nor `kernels`".into());
    }
    for kernel in &mut reader.info.kernels {
        kernel.instrumented = reader.instrumented.contains(&kernel.name);
    }
    Ok(reader.info)
}

#[derive(Default)]
struct Reader {
    info: ZeInfo,
    has_known_key: bool,
    draft: Draft,
    /// The entry of `kernels_misc_info` being read: its name, and whether it is instrumented.
    misc: (String, bool),
    instrumented: FxHashSet<String>,
}

impl Reader {
    fn visit(&mut self, path: &[&str], node: Node) -> Result<(), String> {
        self.has_known_key |= matches!(path, ["version" | "kernels", ..]);
        match (path, node) {
            (["kernels", "-"], Node::MappingEnd) => {
                self.info.kernels.push(take(&mut self.draft).finish()?);
            }
            (["kernels", "-"], Node::MappingStart) => {}
            (["kernels", "-", rest @ ..], _) if !rest.is_empty() => self.draft.visit(rest, node)?,
            (["kernels"], Node::Scalar("" | "~")) => {}
            (["kernels", ..], _) => return Err("`kernels` is not a list of kernels".into()),
            (["kernels_misc_info", "-", "name"], Node::Scalar(name)) => self.misc.0 = name.into(),
            (["kernels_misc_info", "-", "args_info", "-", "name"], Node::Scalar(name)) => {
                self.misc.1 |= name == ASAN_ARGUMENT;
            }
            (["kernels_misc_info", "-"], Node::MappingEnd) => {
                if let (name, true) = take(&mut self.misc) {
                    self.instrumented.insert(name);
                }
            }
            (["global_host_access_table", "-", "device_name"], Node::Scalar(name)) => {
                self.info.has_asan_global |= name.starts_with(ASAN_PREFIX);
            }
            _ => {}
        }
        Ok(())
    }
}

/// A kernel being read. Keys come in any order.
#[derive(Default)]
struct Draft {
    kernel: Kernel,
    work_group_size: Vec<u32>,
    argument: Argument,
    buffer: Buffer,
    buffers: Vec<Buffer>,
}

#[derive(Default)]
struct Argument {
    index: Option<u32>,
    is_local: bool,
    alignment: Option<u64>,
}

#[derive(Default)]
struct Buffer {
    usage: String,
    is_scratch: bool,
    size: u64,
    per_work_item: bool,
}

impl Draft {
    fn visit(&mut self, path: &[&str], node: Node) -> Result<(), String> {
        match (path, node) {
            (_, Node::Scalar(value)) => self.set(path, value)?,
            (["payload_arguments", "-"], Node::MappingEnd) => {
                let Argument { index, is_local, alignment } = take(&mut self.argument);
                if let Some(index) = index.filter(|_| is_local) {
                    let alignment = alignment.unwrap_or(DEFAULT_SLM_ALIGNMENT);
                    self.kernel.local_arguments.push(LocalArgument { index, alignment });
                }
            }
            (["per_thread_memory_buffers", "-"], Node::MappingEnd) => {
                self.buffers.push(take(&mut self.buffer));
            }
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, path: &[&str], value: &str) -> Result<(), String> {
        let bytes = || {
            let parsed = match value.strip_prefix("0x") {
                Some(digits) => u64::from_str_radix(digits, 16),
                None => value.parse(),
            };
            parsed.map_err(|_| format!("`{}` is not a size or count", path.join(".")))
        };
        let count =
            || u32::try_from(bytes()?).map_err(|_| format!("`{}` is too large", path.join(".")));
        let kernel = &mut self.kernel;
        match path {
            ["name"] => kernel.name = value.into(),
            ["execution_env", "slm_size"] => kernel.slm_bytes = bytes()?,
            ["execution_env", "slm_alloc_mode"] => {
                kernel.slm_alloc_mode =
                    if value == "1" { SlmAllocMode::AfterStatic } else { SlmAllocMode::Separate };
            }
            ["execution_env", "simd_size"] => kernel.simd_width = Some(count()?),
            ["execution_env", "grf_count"] => kernel.grf_count = Some(count()?),
            ["execution_env", "private_size"] => kernel.private_bytes = Some(bytes()?),
            ["execution_env", "spill_size"] => kernel.spill_bytes = Some(bytes()?),
            ["execution_env", "required_work_group_size", "-"] => {
                self.work_group_size.push(count()?);
            }
            ["payload_arguments", "-", "arg_index"] => self.argument.index = count().ok(),
            ["payload_arguments", "-", "addrmode"] => self.argument.is_local = value == "slm",
            ["payload_arguments", "-", "slm_alignment"] => self.argument.alignment = Some(bytes()?),
            ["user_attributes", "invalid_kernel"] => {
                kernel.is_stub_for_fp64 = value.contains("fp64")
            }
            ["per_thread_memory_buffers", "-", "type"] => {
                self.buffer.is_scratch = value == "scratch"
            }
            ["per_thread_memory_buffers", "-", "usage"] => self.buffer.usage = value.into(),
            ["per_thread_memory_buffers", "-", "size"] => self.buffer.size = bytes()?,
            ["per_thread_memory_buffers", "-", "is_simt_thread"] => {
                self.buffer.per_work_item = value == "true";
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Kernel, String> {
        let mut kernel = self.kernel;
        if kernel.name.is_empty() {
            return Err("a kernel has no name".into());
        }
        // The driver requires it, and without it the absence of `slm_size` would prove nothing.
        if kernel.simd_width.is_none() && kernel.name != FUNCTION_HOLDER {
            return Err(format!("kernel `{}` has no `execution_env.simd_size`", kernel.name));
        }
        kernel.required_work_group_size = self.work_group_size.try_into().ok();

        let scratch = self.buffers.iter().filter(|buffer| buffer.is_scratch);
        kernel.scratch_bytes = scratch.map(|buffer| buffer.size).max();

        // Older compilers state only the buffers, whose sizes are rounded up.
        let lanes = u64::from(kernel.simd_width.unwrap_or(1));
        let total = |usage: &str| {
            (self.buffers.iter().filter(|buffer| buffer.usage == usage))
                .map(|b| b.size.saturating_mul(if b.per_work_item { lanes } else { 1 }))
                .fold(0, u64::saturating_add)
        };
        let states_sizes = kernel.private_bytes.is_some() || kernel.spill_bytes.is_some();
        let mixed = if states_sizes { 0 } else { total("single_space") };
        kernel.private_bytes.get_or_insert(total("private_space").saturating_add(mixed));
        if mixed == 0 {
            kernel.spill_bytes.get_or_insert(total("spill_fill_space"));
        }
        Ok(kernel)
    }
}
