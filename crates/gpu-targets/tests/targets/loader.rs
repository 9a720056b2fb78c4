//! Which code loads on which device.

use gpu_targets::{Code, Feature, Load, Match, Mismatch, Setting, TargetId, select};

fn id(text: &str) -> TargetId {
    text.parse().unwrap()
}

#[test]
fn one_code_object_on_one_device() {
    let xnack =
        Mismatch::Feature { feature: Feature::Xnack, code: Setting::Off, device: Setting::On };
    for (code, device, expected) in [
        ("gfx90a", "gfx90a:xnack+", Load::Always(Match::Exact)),
        ("gfx90a:xnack-", "gfx90a:sramecc+:xnack-", Load::Always(Match::Exact)),
        (
            "gfx90a:xnack-",
            "gfx90a:sramecc+",
            Load::OnlyIf(Match::Exact, id("gfx90a:sramecc+:xnack-")),
        ),
        ("gfx90a:xnack-", "gfx90a:xnack+", Load::Never(xnack)),
        ("gfx1030", "gfx1031", Load::Never(Mismatch::Processor)),
        ("gfx10-3-generic", "gfx1031", Load::Always(Match::Generic)),
        ("gfx9-generic", "gfx906:sramecc+", Load::Always(Match::Generic)),
        ("gfx9-generic", "gfx90a", Load::Never(Mismatch::Processor)),
        ("gfx1031", "gfx10-3-generic", Load::Never(Mismatch::Processor)),
    ] {
        assert_eq!(Code::new(id(code)).load_on(id(device)), expected, "{code} on {device}");
    }
    let unversioned = Code::new(id("gfx11-generic")).with_generic_version(0);
    let too_old = Mismatch::GenericVersion { code: 0, oldest: 1 };
    assert_eq!(unversioned.load_on(id("gfx1100")), Load::Never(too_old));
}

#[test]
fn a_bundle_on_one_device() {
    // The entries chosen, the modes left without code, and the targets to add.
    for (bundle, device, expected) in [
        ("gfx11-generic gfx1100", "gfx1100", "[1] [] []"),
        ("gfx11-generic gfx1100", "gfx1101", "[0] [] []"),
        ("gfx90a:xnack+ gfx90a:xnack-", "gfx90a", "[0, 1] [] []"),
        ("gfx942:xnack+ gfx9-4-generic", "gfx942", "[0, 1] [] []"),
        ("gfx90a:xnack-", "gfx90a", "[0] [gfx90a:xnack+] [gfx90a:xnack+]"),
        ("gfx90a:xnack-", "gfx90a:sramecc+:xnack+", "[] [gfx90a:sramecc+:xnack+] [gfx90a:xnack+]"),
        ("gfx906", "gfx90a:xnack-", "[] [gfx90a:xnack-] [gfx90a]"),
        ("", "gfx90a", "[] [gfx90a] [gfx90a]"),
        (
            "gfx90a:sramecc+:xnack-",
            "gfx90a",
            "[0] [gfx90a:xnack+, gfx90a:sramecc-] \
             [gfx90a:sramecc-:xnack-, gfx90a:sramecc-:xnack+, gfx90a:sramecc+:xnack+]",
        ),
    ] {
        let codes: Vec<_> = bundle.split_whitespace().map(|text| Code::new(id(text))).collect();
        let found = select(id(device), &codes);
        let found = format!("{:?} {:?} {:?}", found.chosen, found.missing, found.offload_archs);
        assert_eq!(found, expected, "{bundle} on {device}");
    }
}
