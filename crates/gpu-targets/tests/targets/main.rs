//! Targets, devices and occupancy.

mod answer;
mod intel_chips;
mod loader;
mod names;
mod products;

use gpu_targets::{KernelResources, Limiter, Processor};

#[test]
fn processors_and_occupancy_are_as_llc_recorded() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/targets/llc.tsv");
    let recorded = std::fs::read_to_string(path).unwrap();
    assert!(recorded.lines().count() >= 1000);
    for line in recorded.lines() {
        let (question, theirs) = line.split_once('\t').unwrap();
        assert_eq!(answer::ours(question), theirs, "{question}");
    }
}

#[test]
fn the_processor_table_is_consistent() {
    for processor in Processor::all() {
        assert_eq!(Processor::from_mach(processor.mach()), Some(processor));
        assert_eq!(Processor::from_name(processor.name()), Some(processor));
        assert_eq!(processor.lds_limit() % processor.lds_granule(), 0, "{processor}");
        assert_eq!(processor.is_generic(), processor.members().next().is_some(), "{processor}");
        assert!(processor.members().all(|member| member.lds_limit() >= processor.lds_limit()));
    }
}

#[test]
fn occupancy_names_what_limits_it() {
    let with = |change: fn(&mut KernelResources)| {
        let mut kernel = KernelResources::default();
        (kernel.vgprs, kernel.sgprs, kernel.max_workgroup_size) = (8, 16, 256);
        change(&mut kernel);
        kernel
    };
    let cases: [(_, &[Limiter]); 6] = [
        (with(|_| {}), &[]),
        (with(|k| k.lds_bytes = 20_000), &[Limiter::Lds]),
        (with(|k| (k.vgprs, k.lds_bytes) = (100, 20_000)), &[Limiter::Vgprs]),
        (with(|k| (k.vgprs, k.lds_bytes) = (84, 20_000)), &[Limiter::Lds, Limiter::Vgprs]),
        (with(|k| k.sgprs = 90), &[Limiter::Sgprs]),
        (
            with(|k| (k.min_workgroup_size, k.max_workgroup_size) = (1024, 1024)),
            &[Limiter::WorkgroupSize],
        ),
    ];
    for (kernel, expected) in cases {
        let limiters: Vec<_> = kernel.occupancy("gfx906".parse().unwrap()).limiters().collect();
        assert_eq!(limiters, expected, "{kernel:?}");
    }
}

#[test]
fn occupancy_stays_in_range_for_any_note() {
    let mut rng = fastrand::Rng::with_seed(1);
    for processor in Processor::all().cycle().take(20_000) {
        let mut any = || [0, 1, 32, 64, 1025, u32::MAX][rng.usize(..6)];
        let mut kernel = KernelResources::default();
        kernel.wave_size = any();
        kernel.cu_mode = any() < 32;
        kernel.lds_bytes = u64::from(any()).pow(2);
        kernel.vgprs = any();
        kernel.agprs = any();
        kernel.sgprs = any();
        kernel.min_workgroup_size = any();
        kernel.max_workgroup_size = any();
        let occupancy = kernel.occupancy(processor);
        assert!((1..=occupancy.max_waves).contains(&occupancy.waves), "{processor} {kernel:?}");
        assert_eq!(occupancy.limiters().next().is_none(), occupancy.waves == occupancy.max_waves);
    }
}
