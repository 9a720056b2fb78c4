//! Every spelling of targets and devices.

use gpu_targets::{Device, IntelFamily, IpVersion, TargetId, is_amdgpu_triple};

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The target of a bundle entry id, which is an offload kind and then a triple.
fn entry_target(id: &str) -> Option<TargetId> {
    TargetId::from_triple(id.split_once('-')?.1)
}

#[test]
fn bundle_entry_ids() {
    for (id, target) in [
        ("hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+", "gfx90a:xnack+"),
        ("hip-amdgcn-amd-amdhsa-gfx906:xnack-", "gfx906:xnack-"),
        ("hip-amdgcn-amd-amdhsa-gfx9-4-generic", "gfx9-4-generic"),
        ("hipv4-amdgcn-amd-amdhsa--gfx9-4-generic:xnack-", "gfx9-4-generic:xnack-"),
        ("hip-amdgcn-amd-amdhsa-fiji", "gfx803"),
        ("hipv4-amdgpu9.42-amd-amdhsa-unknown-gfx942", "gfx942"),
        ("hipv4-amdgcn-amd-amdhsa--gfx9999", ""),
        ("openmp-amdgcn-amd-amdhsa", ""),
        ("hip-spirv64-amd-amdhsa--amdgcnspirv", ""),
        ("host-x86_64-unknown-linux-gnu-", ""),
        ("host-x86_64-unknown-linux", ""),
        ("sycl-spir64_gen", ""),
    ] {
        assert_eq!(shown(entry_target(id)), target, "{id}");
    }
}

#[test]
fn triples() {
    for (triple, target) in [
        ("amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-", "gfx90a:sramecc+:xnack-"),
        ("amdgcn-amd-amdhsa--gfx906+xnack", "gfx906:sramecc-:xnack+"),
        ("amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc", "gfx906:sramecc+:xnack+"),
        ("amdgpu9.42-amd-amdhsa-unknown-gfx942:xnack-", "gfx942:xnack-"),
        ("amdgpu9.42-amd-amdhsa", "gfx942"),
        ("amdgpu9.0a-amd-amdhsa", "gfx90a"),
        ("amdgpu11.00-amd-amdhsa", "gfx1100"),
        ("amdgpu10.3-amd-amdhsa", "gfx10-3-generic"),
        ("amdgpu11-amd-amdhsa", "gfx11-generic"),
        ("amdgpu-amd-amdhsa", ""),
        ("amdgcn--", ""),
    ] {
        assert!(is_amdgpu_triple(triple));
        assert_eq!(shown(TargetId::from_triple(triple)), target, "{triple}");
    }
    for triple in ["", "r600--", "nvptx64-nvidia-cuda", "spirv64-amd-amdhsa", "amdgpus-amd-amdhsa"]
    {
        assert!(!is_amdgpu_triple(triple), "{triple}");
    }
}

#[test]
fn function_attributes() {
    for (cpu, features, target) in [
        ("gfx90a", "+dpp,+xnack,-sramecc,+wavefrontsize64", "gfx90a:sramecc-:xnack+"),
        ("gfx90a", "+xnack,,-xnack", "gfx90a:xnack-"),
        ("gfx1030", "+xnack", "gfx1030"),
        ("tahiti", "", "gfx600"),
        ("generic-hsa", "+xnack", ""),
    ] {
        assert_eq!(shown(TargetId::from_ir(cpu, features)), target);
    }
}

#[test]
fn devices() {
    for (name, device, kib) in [
        ("GFX90A:xnack-:sramecc+", "gfx90a:sramecc+:xnack-", 64),
        ("amdgcn-amd-amdhsa--gfx942:sramecc+:xnack-", "gfx942:sramecc+:xnack-", 64),
        ("gfx10-3-generic", "gfx10-3-generic", 64),
        ("tahiti", "gfx600", 32),
        ("mi300x:xnack-", "MI300X (gfx942:xnack-)", 64),
        ("AMD Instinct MI355X", "MI355X (gfx950)", 160),
        ("rx7900xtx", "RX 7900 XTX (gfx1100)", 64),
        ("7900-xt", "RX 7900 XT (gfx1100)", 64),
        ("AMD Radeon(TM) 780M Graphics", "Radeon 780M (gfx1103)", 64),
        ("AMD Radeon™ PRO W7900", "Pro W7900 (gfx1100)", 64),
        (" pvc ", "pvc", 128),
        ("12.60.7", "pvc", 128),
        ("ACM_G10", "dg2", 64),
        ("Intel Tiger Lake", "tgllp", 64),
        ("Intel(R) Arc(TM) A770 Graphics", "Arc A770 (dg2)", 64),
        ("Intel(R) Data Center GPU Max 1550", "Max 1550 (pvc)", 128),
        ("B580", "Arc B580 (bmg)", 128),
    ] {
        let parsed: Device = name.parse().unwrap();
        assert_eq!(
            (parsed.to_string().as_str(), parsed.shared_memory_limit()),
            (device, kib * 1024)
        );
    }
}

#[test]
fn no_name_hides_another() {
    for product in Device::products() {
        assert_eq!(product.product().unwrap().parse(), Ok(product));
    }
    for family in IntelFamily::all() {
        assert_eq!(family.name().parse(), Ok(Device::from(family)));
    }
}

#[test]
fn errors_say_what_to_write() {
    for (name, message) in [
        ("mi30x", "did you mean `MI300X`?"),
        ("gxf942", "did you mean `gfx942`?"),
        ("RX 7900 XTZ", "did you mean `RX 7900 XTX`?"),
        ("pcv", "did you mean `pvc`?"),
        ("H100", "CUDA is not checked"),
        ("", "give a target id"),
        ("gfx1030:xnack-", "gfx1030 has no xnack setting"),
        ("gfx90a:xnack", "`xnack` is not one of"),
        ("gfx90a:xnack+:xnack-", "xnack is given twice"),
        ("pvc:xnack+", "is an Intel device"),
    ] {
        let error = name.parse::<Device>().unwrap_err().to_string();
        assert!(error.contains(message), "{name}: {error}");
    }
}

#[test]
fn intel_numbers() {
    let version = IpVersion::from_packed(0x030f_0007);
    assert_eq!(version.to_string(), "12.60.7");
    let pvc = IntelFamily::from_ip_version(version).unwrap();
    assert_eq!(IntelFamily::from_product_family(1271), Some(pvc));
    assert_eq!(IntelFamily::from_core_family(0x0c08), Some(pvc));
    assert_eq!(IntelFamily::from_product_family(0), None);

    let design = IntelFamily::from_core_family(18).unwrap();
    let [tgl, dg1] = [29, 1210].map(|number| IntelFamily::from_product_family(number).unwrap());
    assert_eq!([design, tgl, dg1].map(IntelFamily::name), ["gen12lp", "tgllp", "dg1"]);
    assert!(design.overlaps(tgl) && dg1.overlaps(design));
    assert!(!tgl.overlaps(dg1) && !design.overlaps(pvc));
}

#[test]
fn damaged_names_never_panic_and_what_parses_round_trips() {
    let mut rng = fastrand::Rng::with_seed(2);
    let id = "hipv4-amdgpu9.4-amd-amdhsa--gfx9-4-generic:sramecc+:xnack-";
    for _ in 0..300 {
        let mut text: Vec<char> = id.chars().skip([0, 6, 28][rng.usize(..3)]).collect();
        text.truncate(rng.usize(1..=id.len()));
        let index = rng.usize(..text.len());
        text[index] = rng.choice(['-', ':', '+', '.', 'é', '\0', '9']).unwrap();
        let text = String::from_iter(text);
        let device = text.parse::<Device>().ok().and_then(Device::amd);
        let parsed = [entry_target(&text), TargetId::from_ir("gfx90a", &text), device];
        for target in parsed.into_iter().flatten() {
            assert_eq!(target.to_string().parse(), Ok(target));
        }
    }
}
