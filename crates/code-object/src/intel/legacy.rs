//! The patch-token format: a header, then per kernel a header, heaps and a list of records.

use super::{ASAN_ARGUMENT, Device, Format, Kernel, LocalArgument, Module, c_string};
use crate::ReadError;

const PROGRAM_HEADER: usize = 28;
const KERNEL_HEADER: usize = 40;
const TOKEN_HEADER: usize = 8;

// Named after `PATCH_TOKEN_*` in the Intel graphics compiler's patch_list.h.
const ALLOCATE_LOCAL_SURFACE: u32 = 15;
const DATA_PARAMETER_BUFFER: u32 = 17;
const MEDIA_VFE_STATE: u32 = 18;
const EXECUTION_ENVIRONMENT: u32 = 23;
const KERNEL_ARGUMENT_INFO: u32 = 26;
const ALLOCATE_STATELESS_PRIVATE_MEMORY: u32 = 38;
const MEDIA_VFE_STATE_SLOT1: u32 = 55;

/// The kind of data parameter that stands for a local argument.
const SUM_OF_LOCAL_MEMORY_OBJECT_ARGUMENT_SIZES: u32 = 8;

pub(super) fn is_program(bytes: &[u8]) -> bool {
    bytes.starts_with(b"CTNI")
}

/// Reads a program that lies `offset` bytes into the image.
pub(super) fn read(bytes: &[u8], offset: usize) -> Result<Module, ReadError> {
    if !is_program(bytes) {
        return Err(ReadError::at(offset, "the device binary does not start with `CTNI`"));
    }
    let mut rest = Span { bytes, offset };
    let header = rest.take(PROGRAM_HEADER, "the program header")?;
    rest.take(header.word(6)? as usize, "the program's patch list")?;
    let kernels = (0..header.word(4)?).map(|_| kernel(&mut rest)).collect::<Result<_, _>>()?;
    if rest.bytes.iter().any(|&byte| byte != 0) {
        return Err(ReadError::at(rest.offset, "data follows the last kernel"));
    }
    let device = Device { core_family: Some(header.word(2)?), ..Device::default() };
    Ok(Module::native(Format::Legacy, device, kernels))
}

fn kernel(rest: &mut Span) -> Result<Kernel, ReadError> {
    let header = rest.take(KERNEL_HEADER, "a kernel header")?;
    let name = c_string(rest.take(header.word(3)? as usize, "a kernel name")?.bytes);
    for heap in 5..9 {
        rest.take(header.word(heap)? as usize, "a kernel heap")?;
    }
    let mut tokens = rest.take(header.word(4)? as usize, "a kernel's patch list")?;

    let mut kernel = Kernel { name, ..Kernel::default() };
    let (mut scratch, mut per_thread, mut per_work_item) = (0u64, 0, 0);
    while !tokens.bytes.is_empty() {
        let head = tokens.take(TOKEN_HEADER, "a patch token")?;
        let size = (head.word(1)? as usize).checked_sub(TOKEN_HEADER);
        let size = size.ok_or(ReadError::at(head.offset, "a patch token is under 8 bytes"))?;
        let body = tokens.take(size, "a patch token")?;
        match head.word(0)? {
            ALLOCATE_LOCAL_SURFACE => kernel.slm_bytes = body.word(1)?.into(),
            DATA_PARAMETER_BUFFER if body.word(0)? == SUM_OF_LOCAL_MEMORY_OBJECT_ARGUMENT_SIZES => {
                let (index, alignment) = (body.word(1)?, body.word(4)?.into());
                kernel.local_arguments.push(LocalArgument { index, alignment });
            }
            MEDIA_VFE_STATE | MEDIA_VFE_STATE_SLOT1 => {
                scratch = scratch.saturating_add(body.word(1)?.into());
            }
            ALLOCATE_STATELESS_PRIVATE_MEMORY => match body.word(4) {
                Ok(0) => per_thread = body.word(3)?.into(),
                // The flag is absent from the oldest binaries, whose size is per work-item.
                _ => per_work_item = u64::from(body.word(3)?),
            },
            EXECUTION_ENVIRONMENT => {
                kernel.required_work_group_size =
                    Some([body.word(0)?, body.word(1)?, body.word(2)?]);
                kernel.simd_width = Some(body.word(3)?);
                kernel.grf_count = body.word(20).ok();
            }
            KERNEL_ARGUMENT_INFO => kernel.instrumented |= argument_name(body)? == ASAN_ARGUMENT,
            _ => {}
        }
    }
    let Some(lanes) = kernel.simd_width else {
        let cause = format!("kernel `{}` has no execution environment", kernel.name);
        return Err(ReadError::at(header.offset, cause));
    };
    let private = per_work_item * u64::from(lanes) + per_thread;
    kernel.private_bytes = Some(private.saturating_add(scratch));
    // Scratch holds spills and private arrays alike.
    kernel.spill_bytes = (scratch == 0).then_some(0);
    Ok(kernel)
}

/// The token holds an index, five lengths and five strings, of which the name is the third.
fn argument_name(mut body: Span) -> Result<String, ReadError> {
    let lengths = body.take(24, "an argument's description")?;
    for qualifier in [1, 2] {
        body.take(lengths.word(qualifier)? as usize, "an argument's qualifier")?;
    }
    Ok(c_string(body.take(lengths.word(3)? as usize, "an argument's name")?.bytes))
}

/// Bytes that know where in the image they are.
#[derive(Clone, Copy)]
struct Span<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Span<'_> {
    fn take(&mut self, length: usize, what: &str) -> Result<Self, ReadError> {
        let offset = self.offset;
        let (bytes, rest) = (self.bytes.split_at_checked(length))
            .ok_or_else(|| ReadError::at(offset, format!("{what} is cut short")))?;
        *self = Self { bytes: rest, offset: offset + length };
        Ok(Self { bytes, offset })
    }

    fn word(self, index: usize) -> Result<u32, ReadError> {
        let word = self.bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
        word.ok_or_else(|| ReadError::at(self.offset, "a patch token is too short for its kind"))
    }
}
