//! Every public item of `gpu-targets` at 101ec00.

use ::gpu_targets::*;

use crate::checks::*;

const _: () = {
    implements!(Code: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn public_fields(it: Code) {
        let _: TargetId = it.target;
        let _: u8 = it.generic_version;
    }
    fn new(target: TargetId) -> Code { Code::new(target) }
    fn with_generic_version(it: Code, generic_version: u8) -> Code { Code::with_generic_version(it, generic_version) }
    fn load_on(it: Code, device: TargetId) -> Load { Code::load_on(it, device) }
};

const _: u64 = DEFAULT_LDS_LIMIT;

const _: () = {
    implements!(Device: Clone + Copy + Debug + Display + Eq + From<IntelFamily> + From<TargetId> + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + std::str::FromStr<Err = ParseError>);
    fn gpu(it: Device) -> Gpu { Device::gpu(it) }
    fn amd(it: Device) -> Option<TargetId> { Device::amd(it) }
    fn intel(it: Device) -> Option<IntelFamily> { Device::intel(it) }
    fn product(it: Device) -> Option<&'static str> { Device::product(it) }
    fn shared_memory_limit(it: Device) -> u64 { Device::shared_memory_limit(it) }
    fn products() -> impl Iterator<Item = Device> { Device::products() }
};

const _: () = {
    implements!(Feature: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Feature) -> Feature {
        match it {
            Feature::Sramecc => Feature::Sramecc,
            Feature::Xnack => Feature::Xnack,
        }
    }
    const _: [Feature; 2] = Feature::ALL;
    fn name(it: Feature) -> &'static str { Feature::name(it) }
};

const _: () = {
    implements!(Gpu: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Gpu) -> Gpu {
        match it {
            Gpu::Amd(_) => Gpu::Amd(any::<TargetId>()),
            Gpu::Intel(_) => Gpu::Intel(any::<IntelFamily>()),
            _ => it,
        }
    }
};

const _: () = {
    implements!(IntelFamily: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    implements!(Device: From<IntelFamily>);
    fn all() -> impl Iterator<Item = IntelFamily> + Clone { IntelFamily::all() }
    fn from_name(name: &str) -> Option<IntelFamily> { IntelFamily::from_name(name) }
    fn from_ip_version(version: IpVersion) -> Option<IntelFamily> { IntelFamily::from_ip_version(version) }
    fn from_product_family(number: u32) -> Option<IntelFamily> { IntelFamily::from_product_family(number) }
    fn from_core_family(number: u32) -> Option<IntelFamily> { IntelFamily::from_core_family(number) }
    fn name(it: IntelFamily) -> &'static str { IntelFamily::name(it) }
    fn slm_limit(it: IntelFamily) -> u64 { IntelFamily::slm_limit(it) }
    fn overlaps(it: IntelFamily, other: IntelFamily) -> bool { IntelFamily::overlaps(it, other) }
};

const _: () = {
    implements!(IpVersion: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn literal() -> IpVersion {
        IpVersion {
            architecture: any::<u32>(),
            release: any::<u32>(),
            revision: any::<u32>(),
        }
    }
    fn from_packed(word: u32) -> IpVersion { IpVersion::from_packed(word) }
    fn parse(text: &str) -> Option<IpVersion> { IpVersion::parse(text) }
};

const _: () = {
    implements!(KernelResources: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: KernelResources) {
        let _: u32 = it.wave_size;
        let _: bool = it.cu_mode;
        let _: u64 = it.lds_bytes;
        let _: u32 = it.vgprs;
        let _: u32 = it.agprs;
        let _: u32 = it.sgprs;
        let _: u32 = it.min_workgroup_size;
        let _: u32 = it.max_workgroup_size;
    }
    fn occupancy(it: &KernelResources, processor: Processor) -> Occupancy { KernelResources::occupancy(it, processor) }
};

const _: () = {
    implements!(Limiter: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Limiter) -> Limiter {
        match it {
            Limiter::Lds => Limiter::Lds,
            Limiter::Vgprs => Limiter::Vgprs,
            Limiter::Sgprs => Limiter::Sgprs,
            Limiter::WorkgroupSize => Limiter::WorkgroupSize,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Load: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Load) -> Load {
        match it {
            Load::Always(_) => Load::Always(any::<Match>()),
            Load::OnlyIf(_, _) => Load::OnlyIf(any::<Match>(), any::<TargetId>()),
            Load::Never(_) => Load::Never(any::<Mismatch>()),
        }
    }
};

const _: () = {
    implements!(Match: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Match) -> Match {
        match it {
            Match::Exact => Match::Exact,
            Match::Generic => Match::Generic,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Mismatch: Clone + Copy + Debug + Display + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Mismatch) -> Mismatch {
        match it {
            Mismatch::Processor => Mismatch::Processor,
            Mismatch::Feature { .. } => Mismatch::Feature { feature: any::<Feature>(), code: any::<Setting>(), device: any::<Setting>() },
            Mismatch::GenericVersion { .. } => Mismatch::GenericVersion { code: any::<u8>(), oldest: any::<u8>() },
            _ => it,
        }
    }
};

const _: () = {
    implements!(Occupancy: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Occupancy) {
        let _: u32 = it.waves;
        let _: u32 = it.max_waves;
    }
    fn limiters(it: Occupancy) -> impl Iterator<Item = Limiter> { Occupancy::limiters(it) }
};

const _: () = {
    implements!(ParseError: Clone + Debug + Display + Eq + PartialEq + Threads + Unwinds + std::error::Error);
    fn each_variant(it: ParseError) -> ParseError {
        match it {
            ParseError::UnknownProcessor { .. } => ParseError::UnknownProcessor { name: any::<String>(), nearest: any::<Option<&'static str>>() },
            ParseError::UnknownDevice { .. } => ParseError::UnknownDevice { name: any::<String>(), nearest: any::<Option<&'static str>>() },
            ParseError::BadFeature { .. } => ParseError::BadFeature { text: any::<String>() },
            ParseError::RepeatedFeature { .. } => ParseError::RepeatedFeature { feature: any::<Feature>() },
            ParseError::UnsupportedFeature { .. } => ParseError::UnsupportedFeature { processor: any::<Processor>(), feature: any::<Feature>() },
            ParseError::FeatureOnIntel { .. } => ParseError::FeatureOnIntel { name: any::<String>() },
            _ => it,
        }
    }
};

const _: () = {
    implements!(Processor: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + std::str::FromStr<Err = ParseError>);
    implements!(TargetId: From<Processor>);
    fn all() -> impl Iterator<Item = Processor> + Clone { Processor::all() }
    fn from_name(name: &str) -> Option<Processor> { Processor::from_name(name) }
    fn from_mach(mach: u8) -> Option<Processor> { Processor::from_mach(mach) }
    fn name(it: Processor) -> &'static str { Processor::name(it) }
    fn mach(it: Processor) -> u8 { Processor::mach(it) }
    fn supports(it: Processor, feature: Feature) -> bool { Processor::supports(it, feature) }
    fn is_generic(it: Processor) -> bool { Processor::is_generic(it) }
    fn generic_family(it: Processor) -> Option<Processor> { Processor::generic_family(it) }
    fn members(it: Processor) -> impl Iterator<Item = Processor> + Clone { Processor::members(it) }
    fn lds_limit(it: Processor) -> u64 { Processor::lds_limit(it) }
    fn lds_granule(it: Processor) -> u64 { Processor::lds_granule(it) }
    fn default_wave_size(it: Processor) -> u32 { Processor::default_wave_size(it) }
    fn from_triple(triple: &str) -> Option<Processor> { Processor::from_triple(triple) }
};

const _: () = {
    implements!(Selection: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Selection) {
        let _: Vec<usize> = it.chosen;
        let _: Vec<TargetId> = it.missing;
        let _: Vec<TargetId> = it.offload_archs;
    }
};

const _: () = {
    implements!(Setting: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Setting) -> Setting {
        match it {
            Setting::Unsupported => Setting::Unsupported,
            Setting::Any => Setting::Any,
            Setting::Off => Setting::Off,
            Setting::On => Setting::On,
        }
    }
    fn sign(it: Setting) -> Option<char> { Setting::sign(it) }
};

const _: () = {
    implements!(TargetId: Clone + Copy + Debug + Display + Eq + From<Processor> + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + std::str::FromStr<Err = ParseError>);
    implements!(Device: From<TargetId>);
    fn new(processor: Processor) -> TargetId { TargetId::new(processor) }
    fn with(it: TargetId, feature: Feature, setting: Setting) -> TargetId { TargetId::with(it, feature, setting) }
    fn from_ir(cpu: &str, features: &str) -> Option<TargetId> { TargetId::from_ir(cpu, features) }
    fn processor(it: TargetId) -> Processor { TargetId::processor(it) }
    fn setting(it: TargetId, feature: Feature) -> Setting { TargetId::setting(it, feature) }
    fn from_triple(text: &str) -> Option<TargetId> { TargetId::from_triple(text) }
};

const _: () = {
    fn is_amdgpu_triple(triple: &str) -> bool { ::gpu_targets::is_amdgpu_triple(triple) }
};

const _: () = {
    fn select(device: TargetId, bundle: &[Code]) -> Selection { ::gpu_targets::select(device, bundle) }
};
