//! Which Intel machine code loads on which device.

use gpu_targets::{Device, IntelFamily, IpVersion};

fn loads(code: &str, device: &str) -> bool {
    let device: Device = device.parse().unwrap();
    device.loads_intel_code(IntelFamily::from_name(code), IpVersion::parse(code))
}

#[test]
fn code_loads_on_its_own_version_and_one_way_on_paired_ones() {
    for (code, yes, no) in [
        ("12.55.8", "A770,A380,Arc Pro A60,dg2", "12.55.4,mtl"),
        ("12.56.5", "A380,acm-g11,12.56", "A770,acm-g10,12.57.0"),
        ("12.55.4", "12.55.4", "A770,A380"),
        ("12.60.7", "Max 1550,pvc", "Max 1550VG,pvc-sdv"),
        ("12.70.4", "mtl-h,arl-s", "arl-h,Arc 140T"),
        ("12.71.4", "mtl-p", "mtl-u,arl-u"),
        ("20.1.0", "B580,Pro B70,Arc 140V,lnl-m", "ptl"),
        ("20.1.4", "B580,bmg-g31,20.4.4", "20.1.1"),
        ("20.4.4", "Arc 140V", "B580,bmg"),
        ("30.0.4", "B390,ptl-u,wcl,nvl-s,nvl-hx,nvl-h", "cri"),
    ] {
        assert!(yes.split(',').all(|device| loads(code, device)), "{code}");
        assert!(no.split(',').all(|device| !loads(code, device)), "{code}");
    }
}

#[test]
fn a_family_loads_what_any_of_its_chips_does() {
    for (code, device) in [
        ("12.56.5", "dg2"),
        ("12.55.4", "Alchemist"),
        ("20.2.0", "bmg"),
        ("20.4.4", "xe2"),
        ("12.70.4", "Arrow Lake"),
        ("12.74.4", "Arrow Lake"),
        ("12.3.0", "Raptor Lake"),
    ] {
        assert!(loads(code, device), "{code} on {device}");
    }
    assert!(
        !loads("12.55.8", "Arrow Lake") && !loads("12.3.0", "adl-s") && !loads("40.1.0", "ptl")
    );
}

#[test]
fn code_without_a_version_goes_by_family() {
    assert!(loads("dg2", "A380") && loads("gen12lp", "dg1"));
    assert!(!loads("bmg", "lnl-m") && !loads("dg2", "gfx90a"));
}
