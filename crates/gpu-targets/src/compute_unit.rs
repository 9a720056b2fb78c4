//! The resources that the waves of a compute unit share, for each design.

pub(crate) struct ComputeUnit {
    pub(crate) lds_limit: u64,
    pub(crate) lds_granule: u64,
    pub(crate) default_wave_size: u32,
}

pub(crate) const GFX6: ComputeUnit =
    ComputeUnit { lds_limit: 32768, lds_granule: 256, default_wave_size: 64 };
pub(crate) const GFX7: ComputeUnit = ComputeUnit { lds_limit: 65536, lds_granule: 512, ..GFX6 };
pub(crate) const GFX8: ComputeUnit = GFX7;
pub(crate) const GFX90A: ComputeUnit = GFX8;
pub(crate) const GFX950: ComputeUnit =
    ComputeUnit { lds_limit: 163840, lds_granule: 1280, ..GFX90A };
pub(crate) const GFX101: ComputeUnit = ComputeUnit { default_wave_size: 32, ..GFX8 };
pub(crate) const GFX103: ComputeUnit = GFX101;
pub(crate) const GFX1100: ComputeUnit = GFX101;
pub(crate) const GFX125: ComputeUnit =
    ComputeUnit { lds_limit: 327680, lds_granule: 2048, ..GFX103 };
