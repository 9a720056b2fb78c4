//! Names as drivers print them. libdrm's whole list is among the recorded verdicts.

use gpu_targets::{Device, ParseError};

#[test]
fn the_words_that_drivers_add_do_not_matter() {
    for (name, shown) in [
        ("AMD Instinct MI250X/MI250", "MI250X (gfx90a)"),
        ("AMD Instinct MI300X VF", "MI300X (gfx942)"),
        ("AMD Instinct MI308X HF", "MI308X (gfx942)"),
        ("AMD Instinct MI300X OAM", "MI300X (gfx942)"),
        ("AMD Radeon Pro V710 MxGPU", "Pro V710 (gfx1101)"),
        ("AMD Radeon PRO W7900 Dual Slot ", "Pro W7900 (gfx1100)"),
        ("AMD Radeon Pro W7800 48GB", "Pro W7800 (gfx1100)"),
        ("AMD Radeon AI PRO R9700", "AI Pro R9700 (gfx1201)"),
        ("Radeon RX 7900 XTX (RADV NAVI31)", "RX 7900 XTX (gfx1100)"),
        ("Navi 31 [Radeon RX 7900 XT/7900 XTX]", "Navi 31 (gfx1100)"),
        ("AMD RYZEN AI MAX+ 395 w/ Radeon 8060S", "Radeon 8060S (gfx1151)"),
        ("AMD Ryzen AI 5 PRO 340 w/ Radeon 840M", "Ryzen AI 5 340 (gfx1152)"),
        ("AMD Custom GPU 0932", "Custom GPU 0932 (gfx1033)"),
        ("Radeon Pro 5600M", "Pro 5600M (gfx1011)"),
        ("Radeon RX 5600M", "RX 5600M (gfx1010)"),
        ("Intel(R) UHD Graphics 770", "UHD 770 (adl-s)"),
        ("7800M", "RX 7800M (gfx1101)"),
        ("Intel(R) Arc(TM) A380 Graphics [0x56a5]", "Arc A380 (acm-g11)"),
        ("Intel(R) Arc(TM) 140V GPU (16GB)", "Arc 140V (lnl-m)"),
    ] {
        assert_eq!(name.parse::<Device>().map(|device| device.to_string()), Ok(shown.to_owned()));
    }
}

#[test]
fn a_name_that_settles_no_target_says_why() {
    for (name, message) in [
        ("AMD Radeon 840M Graphics", "is sold as gfx1152 and gfx1153;"),
        ("5600M", "is sold as gfx1010 and gfx1011;"),
        ("MI250 / MI300X", "is sold as gfx90a and gfx942;"),
        ("RDNA3", "is sold as gfx1100, gfx1101, gfx1102 and gfx1103;"),
        ("AMD Radeon Graphics", "give a target id"),
        ("sm_80", "CUDA is not checked"),
        ("compute_90a", "CUDA is not checked"),
        ("A100-SXM4-80GB", "CUDA is not checked"),
        ("NVIDIA A40", "CUDA is not checked"),
        ("RTX 4090", "CUDA is not checked"),
    ] {
        let error = name.parse::<Device>().unwrap_err().to_string();
        assert!(error.contains(message), "{name}: {error}");
    }
}

#[test]
fn nothing_of_another_architecture_is_taken_or_suggested() {
    let far = "RDNA5, CDNA 6, MI400X, Arc B770, RX 5800, RX 8800 XT, gfx1400, cnl, Ryzen 7600";
    let near = [("RX 7450", Some("RX 7400")), ("RX 560 XT", Some("RX 560X"))];
    for (name, nearest) in far.split(", ").map(|name| (name, None)).chain(near) {
        let error = ParseError::UnknownDevice { name: name.to_owned(), nearest };
        assert_eq!(name.parse::<Device>(), Err(error));
    }
}
