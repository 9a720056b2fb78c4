//! How many waves of a kernel one SIMD holds at once.
//!
//! The figure is the one that LLVM 22 prints as `; Occupancy:` (`GCNSubtarget::computeOccupancy`).

use std::fmt;

use crate::Processor;
use crate::compute_unit::ComputeUnit;

/// The most work-items that a work-group may have on any AMD processor.
pub const MAX_WORKGROUP_SIZE: u32 = 1024;
const BARRIERS_PER_UNIT: u32 = 16;

/// What a kernel uses, in the terms of a code object's metadata note.
///
/// Start from the default and set what is known. A field added later has a default that changes
/// no result.
///
/// ```
/// use gpu_targets::{KernelResources, Limiter};
///
/// let mut kernel = KernelResources::default();
/// kernel.lds_bytes = 32_768;
/// kernel.vgprs = 40;
/// kernel.max_workgroup_size = 256;
/// let occupancy = kernel.occupancy("gfx90a".parse()?);
/// assert_eq!((occupancy.waves, occupancy.max_waves), (2, 8));
/// assert!(occupancy.limiters().eq([Limiter::Lds]));
/// # Ok::<(), gpu_targets::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelResources {
    /// `.wavefront_size`; 0 for the processor's default.
    pub wave_size: u32,
    /// Whether `.workgroup_processor_mode` is present and 0. LLVM 23 leaves it out for gfx13.
    pub cu_mode: bool,
    /// `.group_segment_fixed_size`, with any dynamic LDS.
    pub lds_bytes: u64,
    /// `.vgpr_count`, which includes the AGPRs where the two share a register file.
    pub vgprs: u32,
    /// `.agpr_count`.
    pub agprs: u32,
    /// `.sgpr_count`.
    pub sgprs: u32,
    /// The product of `.reqd_workgroup_size`; 0 if the kernel may be launched with any size.
    pub min_workgroup_size: u32,
    /// `.max_flat_workgroup_size`; 0 for the hardware's most.
    pub max_workgroup_size: u32,
}

/// A resource that keeps occupancy down. It displays as `LDS`, `VGPRs` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Limiter {
    /// The LDS holds no further work-group.
    Lds,
    /// The vector registers, accumulation registers included.
    Vgprs,
    /// The scalar registers.
    Sgprs,
    /// Work-groups of this size leave wave slots empty, or run out of barriers.
    WorkgroupSize,
}

impl fmt::Display for Limiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lds => "LDS",
            Self::Vgprs => "VGPRs",
            Self::Sgprs => "SGPRs",
            Self::WorkgroupSize => "work-group size",
        })
    }
}

/// A kernel's occupancy when it is launched with a favourable work-group size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    /// Waves per SIMD; at least 1.
    pub waves: u32,
    /// The waves per SIMD that the hardware can hold.
    pub max_waves: u32,
    /// The waves that each resource alone would allow.
    bounds: [(Limiter, u32); 4],
}

/// The most that each limiting resource may be for the next higher occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextWave {
    /// The waves per SIMD once all of these are met.
    pub occupancy: u32,
    /// LDS, static and dynamic, in whole granules.
    pub lds_bytes: Option<u64>,
    /// Vector registers.
    pub vgprs: Option<u32>,
    /// Scalar registers.
    pub sgprs: Option<u32>,
}

impl Occupancy {
    /// Each resource that has to shrink before another wave fits. None at full occupancy.
    pub fn limiters(self) -> impl Iterator<Item = Limiter> {
        let binds = move |bound| bound == self.waves && bound < self.max_waves;
        self.bounds.into_iter().filter(move |(_, bound)| binds(*bound)).map(|(limiter, _)| limiter)
    }
}

impl KernelResources {
    /// The occupancy on a processor, as LLVM 22 reckons it. LLVM 23 often prints less: it rounds
    /// LDS up to the granule and charges more for scalar registers.
    ///
    /// A cap set with the `amdgpu-waves-per-eu` attribute is not in the note, and is not counted.
    pub fn occupancy(&self, processor: Processor) -> Occupancy {
        let unit = processor.row().unit;
        let max_waves = unit.wave_slots;
        let (wave_size, by_vgprs) = (self.wave_size_on(unit), self.waves_by_vgprs(unit));

        let steps_passed = unit.sgpr_steps.iter().filter(|step| self.sgprs > **step).count();
        let by_sgprs = max_waves - steps_passed as u32;

        let block = Block::new(unit, self.cu_mode);
        let largest = self.largest_block();
        let group_waves = [self.min_workgroup_size.clamp(1, largest), largest]
            .map(|size| size.div_ceil(wave_size));
        let by_groups = block.waves_per_simd(group_waves, self.lds_bytes);
        let by_size = block.waves_per_simd(group_waves, 0);
        let by_lds = if by_groups < by_size { by_groups } else { max_waves };

        Occupancy {
            waves: by_groups.min(by_vgprs).min(by_sgprs),
            max_waves,
            bounds: [
                (Limiter::Lds, by_lds),
                (Limiter::Vgprs, by_vgprs),
                (Limiter::Sgprs, by_sgprs),
                (Limiter::WorkgroupSize, by_size),
            ],
        }
    }

    /// The most work-items for which one work-group finds vector registers, if that is fewer than
    /// the hardware otherwise allows.
    pub fn block_size_by_vgprs(&self, processor: Processor) -> Option<u32> {
        let unit = processor.row().unit;
        let waves = self.waves_by_vgprs(unit) * Block::new(unit, self.cu_mode).simds;
        Some(waves * self.wave_size_on(unit)).filter(|&size| size < MAX_WORKGROUP_SIZE)
    }

    /// The same kernel, launched with exactly this many work-items in a work-group.
    pub fn with_block_size(self, size: u32) -> Self {
        Self { min_workgroup_size: size, max_workgroup_size: size, ..self }
    }

    /// The largest work-group for which [`Self::occupancy`] is true. LLVM's figure is that of the
    /// most favourable size that the kernel allows.
    pub fn assumed_block_size(&self, processor: Processor) -> u32 {
        let (waves, largest) = (self.occupancy(processor).waves, self.largest_block());
        let wave_size = self.wave_size_on(processor.row().unit);
        let sizes = (1..=largest.div_ceil(wave_size)).rev().map(|n| largest.min(n * wave_size));
        let mut allowed = sizes.filter(|&size| size >= self.min_workgroup_size);
        let gives = |&size: &u32| self.with_block_size(size).occupancy(processor).waves == waves;
        allowed.find(gives).unwrap_or(largest)
    }

    /// The least cut that gains a wave; `None` if no cut of LDS or registers does.
    pub fn next_wave(&self, processor: Processor) -> Option<NextWave> {
        let (unit, now) = (processor.row().unit, self.occupancy(processor));
        let sgprs = if unit.has_fixed_sgprs { self.sgprs } else { 0 };
        let bare = Self { lds_bytes: 0, vgprs: 0, agprs: 0, sgprs, ..*self };
        let gains = |cut: Self| cut.occupancy(processor).waves > now.waves;
        if now.waves == now.max_waves || !gains(bare) {
            return None;
        }
        let binds = |limiter| now.limiters().any(|own| own == limiter);
        // The hardware rounds LDS up to its granule, though LLVM 22 does not.
        let granules = (0..=self.lds_bytes.min(2 * unit.lds_limit) / unit.lds_granule).rev();
        let lds_bytes = (granules.map(|count| count * unit.lds_granule))
            .take_while(|_| binds(Limiter::Lds))
            .find(|&lds_bytes| gains(Self { lds_bytes, ..bare }));
        let vgprs = ((0..=self.vgprs.max(self.agprs).min(unit.vgprs)).rev())
            .take_while(|_| binds(Limiter::Vgprs))
            .find(|&vgprs| Self { vgprs, ..bare }.waves_by_vgprs(unit) > now.waves);
        let mut steps = unit.sgpr_steps.iter().rev().copied();
        let sgprs = steps.find(|&step| binds(Limiter::Sgprs) && step < self.sgprs);
        let cut = Self {
            lds_bytes: lds_bytes.unwrap_or(self.lds_bytes),
            vgprs: vgprs.unwrap_or(self.vgprs),
            agprs: self.agprs.min(vgprs.unwrap_or(self.agprs)),
            sgprs: sgprs.unwrap_or(self.sgprs),
            ..*self
        };
        Some(NextWave { occupancy: cut.occupancy(processor).waves, lds_bytes, vgprs, sgprs })
    }

    /// The most vector registers that the compiler may give the kernel, since one work-group of
    /// its largest size has to fit. What it needs beyond them is spilled.
    pub fn vgpr_cap(&self, processor: Processor) -> u32 {
        let unit = processor.row().unit;
        let wave_size = self.wave_size_on(unit);
        let waves = self.largest_block().div_ceil(wave_size);
        let waves = waves.div_ceil(Block::new(unit, self.cu_mode).simds);
        let granules = unit.vgprs / unit.vgpr_granule / waves;
        (granules * unit.vgpr_granule / (wave_size / unit.default_wave_size))
            .min(unit.addressable_vgprs)
    }

    fn largest_block(&self) -> u32 {
        match self.max_workgroup_size {
            0 => MAX_WORKGROUP_SIZE,
            size => size.min(MAX_WORKGROUP_SIZE),
        }
    }

    fn wave_size_on(&self, unit: &ComputeUnit) -> u32 {
        match self.wave_size {
            32 | 64 if unit.is_paired => self.wave_size,
            _ => unit.default_wave_size,
        }
    }

    fn waves_by_vgprs(&self, unit: &ComputeUnit) -> u32 {
        // A wave of twice the size takes two registers for each one that it names.
        let registers = self.vgprs.max(self.agprs).max(1);
        let registers = registers.saturating_mul(self.wave_size_on(unit) / unit.default_wave_size);
        let granules = registers.div_ceil(unit.vgpr_granule);
        (unit.vgprs / unit.vgpr_granule / granules).clamp(1, unit.wave_slots)
    }
}

/// The hardware that a work-group cannot leave: a compute unit, or a pair of them.
struct Block {
    simds: u32,
    wave_slots: u32,
    barriers: u32,
    lds_bytes: u64,
}

impl Block {
    fn new(unit: &ComputeUnit, cu_mode: bool) -> Self {
        let units = if unit.is_paired && !cu_mode { 2 } else { 1 };
        let simds = units * unit.simds;
        Self {
            simds,
            wave_slots: simds * unit.wave_slots,
            barriers: units * BARRIERS_PER_UNIT,
            lds_bytes: u64::from(units) * unit.lds_limit,
        }
    }

    /// The waves on the fullest SIMD, for work-groups of `fewest` to `most` waves.
    fn waves_per_simd(&self, [fewest, most]: [u32; 2], lds_bytes: u64) -> u32 {
        let lds_room = u32::try_from(self.lds_bytes / lds_bytes.max(1)).unwrap_or(u32::MAX);
        let resident_groups = |waves: u32| {
            // A group of one wave needs no barrier.
            let barriers = if waves == 1 { u32::MAX } else { self.barriers };
            (self.wave_slots / waves).min(barriers).min(lds_room)
        };
        let (small_groups, large_groups) = (resident_groups(fewest), resident_groups(most));
        // LLVM does not try every size. It takes the largest, unless the smallest does better;
        // then it grows those groups for as long as all of them stay resident.
        let waves = if large_groups * most >= small_groups * fewest {
            large_groups * most
        } else {
            small_groups * (self.wave_slots / small_groups).min(most - 1)
        };
        waves.div_ceil(self.simds).max(1)
    }
}
