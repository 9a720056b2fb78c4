//! Names that are understood but not listed, under the processors that each stands for.

#[rustfmt::skip]
pub(crate) static OTHER_NAMES: &[(&str, &[&str])] = &[
    ("gfx1010 gfx1011 gfx1012 gfx1013", &["RDNA", "RDNA 1"]),
    ("gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036", &["RDNA 2"]),
    ("gfx1100 gfx1101 gfx1102 gfx1103", &["RDNA 3"]),
    ("gfx1150 gfx1151 gfx1152 gfx1153", &["RDNA 3.5"]),
    ("gfx1200 gfx1201", &["RDNA 4"]),
    ("gfx902 gfx90c", &["Vega 6", "Vega 8"]),
    ("gfx1152 gfx1153", &["Radeon 840M"]),
    // The rest are as in libdrm's `amdgpu.ids`, from which drivers take the name that they print.
    ("gfx600", &["FirePro W8000", "FirePro W9000", "Radeon HD 7900 Series", "Radeon R9 200 / HD 7900 Series"]),
    ("gfx601", &[
        "FirePro W4100", "FirePro W600", "FirePro W7000", "Radeon 7700M Series", "Radeon 7800M Series", "Radeon E8860",
        "Radeon HD 7700M Series", "Radeon HD 7800M Series", "Radeon HD 7970M", "Radeon HD 8800M Series",
        "Radeon HD 8970M", "Radeon R7 370 Series", "Radeon R7 M380", "Radeon R7 Series / HD 9000 Series",
        "Radeon R9 370 Series", "Radeon R9 M275X", "Radeon R9 M290X", "Radeon R9 M360", "Radeon R9 M370X",
        "Radeon R9 M375", "Radeon R9 M375X", "ATI FirePro W5000",
    ]),
    ("gfx602", &[
        "FirePro W2100", "Radeon HD 8500M", "Radeon HD 8500M / 8700M", "Radeon HD 8500M Series",
        "Radeon HD 8600 / 8700M", "Radeon HD 8600M Series", "Radeon HD 8790M", "Radeon R5 340", "Radeon R5 M200 Series",
        "Radeon R5 M230 Series", "Radeon R5 M240", "Radeon R5 M320", "Radeon R5 M330", "Radeon R5 M335",
        "Radeon R5 M435", "Radeon R7 240 Series", "Radeon R7 350", "Radeon R7 M260 Series", "Radeon R7 M265 Series",
        "Radeon R7 M350", "Radeon R7 M370",
    ]),
    ("gfx703", &[
        "Radeon E1 Graphics", "Radeon HD 8180", "Radeon HD 8200 / R3 Series", "Radeon HD 8210", "Radeon HD 8210E",
        "Radeon HD 8250", "Radeon HD 8280E", "Radeon HD 8330", "Radeon HD 8330E", "Radeon HD 8400 / R3 Series",
        "Radeon HD 8400E", "Radeon R3E Graphics",
    ]),
    ("gfx704", &[
        "FirePro W5100", "Radeon HD 8950", "Radeon R7 360 Series", "Radeon R9 M280X", "Radeon R9 M380",
        "Radeon R9 M385", "Radeon R9 M470X",
    ]),
    ("gfx801", &["Radeon R6E Graphics", "Radeon R7E Graphics"]),
    ("gfx802", &[
        "FirePro S7100X", "FirePro S7150", "FirePro W7100", "Radeon 530 Series", "Radeon R5 M255", "Radeon R5 M315",
        "Radeon R5 M445 Series", "Radeon R5 M465 Series", "Radeon R7 M260", "Radeon R7 M360", "Radeon R9 M390X",
        "Radeon R9 M395X", "Radeon Series",
    ]),
    ("gfx803", &[
        "Embedded Radeon E9170 Series", "Embedded Radeon E9171", "FirePro S9300 x2", "Radeon 500 Series", "Radeon 540",
        "Radeon 540 Series", "Radeon 540X Series", "Radeon 550X Series", "Radeon E9260 Graphics",
        "Radeon E9390 Graphics", "Radeon E9550", "Radeon E9560 / E9565 Graphics", "Radeon Pro 465", "Radeon Pro 580X",
        "Radeon Pro Duo", "Radeon Pro Series", "Radeon Pro V5300X", "Radeon Pro V7300X", "Radeon Pro V7350x2",
        "Radeon Pro WX Series", "Radeon RX 550 / 550 Series", "Radeon RX Graphics", "Radeon RX P30PH",
        "Radeon RX Series", "Radeon RX Vega M GH Graphics", "Radeon RX Vega M GL Graphics",
    ]),
    ("gfx900", &[
        "Radeon Instinct MI25x2", "Radeon Pro V340L", "Radeon RX Vega",
    ]),
    ("gfx902", &[
        "Radeon RX Vega 8 Graphics WS", "Radeon Vega 1 Graphics", "Radeon Vega 10 Graphics", "Radeon Vega 11 Graphics",
        "Radeon Vega 3 / 10 Graphics", "Radeon Vega 3 Graphics", "Radeon Vega 6 Graphics", "Radeon Vega 8 Graphics",
        "Ryzen Embedded R1102G with Radeon Vega Gfx", "Ryzen Embedded R1305G with Radeon Vega Gfx",
        "Ryzen Embedded R1505G with Radeon Vega Gfx", "Ryzen Embedded R1606G with Radeon Vega Gfx",
        "Ryzen Embedded V1202B with Radeon Vega Gfx", "Ryzen Embedded V1605B with Radeon Vega Gfx",
        "Ryzen Embedded V1756B with Radeon Vega Gfx", "Ryzen Embedded V1807B with Radeon Vega Gfx",
    ]),
    ("gfx1010", &["Radeon RX 5700 XT 50th Anniversary", "Radeon RX 5700B", "Radeon RX 5700XTB"]),
    ("gfx1012", &["Radeon RX 5500XTB"]),
    ("gfx1031", &["TDC-235"]),
    ("gfx600 gfx601", &["Radeon HD 7800 Series", "ATI FirePro V (FireGL V) Graphics Adapter"]),
    ("gfx601 gfx704", &["Radeon HD 7700 Series", "Radeon R9 M200X Series"]),
    ("gfx602 gfx704", &["Radeon R7 200 Series"]),
    ("gfx602 gfx802", &["Radeon R7 M340"]),
    ("gfx700 gfx801", &["Radeon R7 Graphics"]),
    ("gfx703 gfx810", &[
        "Radeon R1E Graphics", "Radeon R2 Graphics", "Radeon R2E Graphics", "Radeon R3 Graphics", "Radeon R4E Graphics",
        "Radeon R5E Graphics",
    ]),
    ("gfx601 gfx701 gfx802", &["Radeon R9 200 Series"]),
    ("gfx700 gfx703 gfx801", &["Radeon R6 Graphics"]),
    ("gfx700 gfx703 gfx810", &["Radeon R4 Graphics"]),
    ("gfx700 gfx703 gfx801 gfx810", &["Radeon R5 Graphics"]),
];
