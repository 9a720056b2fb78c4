//! The resources that the waves of a compute unit share, for each design.
//!
//! A design is named for the first processor to have it. The SIMD figures are LLVM's.

pub(crate) struct ComputeUnit {
    /// The bytes of LDS that one work-group may use.
    pub(crate) lds_limit: u64,
    pub(crate) lds_granule: u64,
    pub(crate) default_wave_size: u32,
    pub(crate) simds: u32,
    /// The waves that one SIMD can hold.
    pub(crate) wave_slots: u32,
    /// The vector registers of one SIMD, for waves of the default size.
    pub(crate) vgprs: u32,
    pub(crate) vgpr_granule: u32,
    /// The vector registers that one wave can name, accumulation registers included.
    pub(crate) addressable_vgprs: u32,
    /// The most scalar registers that still allow a full SIMD, one wave fewer, and so on.
    /// Empty where every wave has its own.
    pub(crate) sgpr_steps: &'static [u32],
    /// Whether a hardware bug makes every kernel take the same number of scalar registers.
    pub(crate) has_fixed_sgprs: bool,
    /// Whether two compute units form a work-group processor.
    pub(crate) is_paired: bool,
}

pub(crate) const GFX6: ComputeUnit = ComputeUnit {
    lds_limit: 32_768,
    lds_granule: 256,
    default_wave_size: 64,
    simds: 4,
    wave_slots: 10,
    vgprs: 256,
    vgpr_granule: 4,
    addressable_vgprs: 256,
    sgpr_steps: &[48, 56, 64, 72, 80],
    has_fixed_sgprs: false,
    is_paired: false,
};

pub(crate) const GFX7: ComputeUnit = ComputeUnit { lds_limit: 65_536, lds_granule: 512, ..GFX6 };

pub(crate) const GFX8: ComputeUnit = ComputeUnit { sgpr_steps: &[80, 88, 100], ..GFX7 };

pub(crate) const GFX802: ComputeUnit = ComputeUnit { has_fixed_sgprs: true, ..GFX8 };

pub(crate) const GFX90A: ComputeUnit = ComputeUnit {
    wave_slots: 8,
    vgprs: 512,
    vgpr_granule: 8,
    addressable_vgprs: 512,
    sgpr_steps: &[100],
    ..GFX8
};

pub(crate) const GFX950: ComputeUnit =
    ComputeUnit { lds_limit: 163_840, lds_granule: 1280, ..GFX90A };

pub(crate) const GFX101: ComputeUnit = ComputeUnit {
    default_wave_size: 32,
    simds: 2,
    wave_slots: 20,
    vgprs: 1024,
    vgpr_granule: 8,
    sgpr_steps: &[],
    is_paired: true,
    ..GFX8
};

pub(crate) const GFX103: ComputeUnit = ComputeUnit { wave_slots: 16, vgpr_granule: 16, ..GFX101 };

pub(crate) const GFX1100: ComputeUnit = ComputeUnit { vgprs: 1536, vgpr_granule: 24, ..GFX103 };

pub(crate) const GFX125: ComputeUnit = ComputeUnit {
    lds_limit: 327_680,
    lds_granule: 2048,
    addressable_vgprs: 1024,
    simds: 4,
    is_paired: false,
    ..GFX103
};
