//! Product names and chip code names, under the processor or Intel chip that each one has.
//!
//! The best known of a row come first. A name that is sold with several is in `other_name_table`.

#[rustfmt::skip]
pub(crate) static PRODUCTS: &[(&str, &[&str])] = &[
    ("gfx701", &["R9 290", "R9 290X", "R9 390", "R9 390X", "FirePro W8100", "FirePro W9100", "FirePro S9150"]),
    ("gfx802", &["R9 285", "R9 380", "R9 380X"]),
    ("gfx803", &[
        "RX 580", "RX 570", "RX 590", "RX 480", "RX 470", "RX 560", "RX 550", "RX 460", "MI6", "MI8", "R9 Nano",
        "R9 Fury", "R9 Fury X", "RX 560X", "RX 640", "RX 590 GME", "Pro WX 7100", "Pro WX 5100", "Pro WX 4100",
        "Pro WX 3200", "Pro WX 3100", "Pro WX 2100",
    ]),
    ("gfx900", &[
        "RX Vega 64", "RX Vega 56", "MI25", "Vega Frontier Edition", "Pro WX 8200", "Pro WX 9100", "Pro V340",
        "Pro V320", "Pro SSG",
    ]),
    ("gfx902", &["Raven Ridge", "Picasso"]),
    ("gfx906", &["MI50", "MI60", "Radeon VII", "Pro VII"]),
    ("gfx908", &["MI100", "Arcturus", "CDNA 1"]),
    ("gfx90a", &["MI250X", "MI250", "MI210", "MI200", "Aldebaran", "CDNA 2"]),
    ("gfx90c", &["Renoir", "Cezanne", "Lucienne", "Barcelo"]),
    ("gfx942", &["MI300X", "MI300A", "MI325X", "MI308X", "MI300", "MI325", "CDNA 3"]),
    ("gfx950", &["MI355X", "MI350X", "MI350P", "MI350", "MI355", "CDNA 4"]),
    ("gfx1010", &["RX 5700 XT", "RX 5700", "RX 5600 XT", "RX 5600", "RX 5600M", "RX 5700M", "Pro W5700", "Navi 10"]),
    ("gfx1011", &["Pro V520", "Pro 5600M", "Pro V540", "Navi 12"]),
    ("gfx1012", &["RX 5500 XT", "RX 5500", "RX 5500M", "RX 5300", "RX 5300M", "Pro W5500", "Pro W5500M", "Navi 14"]),
    ("gfx1013", &["BC-250"]),
    ("gfx1030", &["RX 6800 XT", "RX 6900 XT", "RX 6800", "RX 6950 XT", "Pro W6800", "Pro V620", "Navi 21"]),
    ("gfx1031", &[
        "RX 6700 XT", "RX 6750 XT", "RX 6700", "RX 6700M", "RX 6750 GRE", "RX 6800M", "RX 6850M XT", "Navi 22",
    ]),
    ("gfx1032", &[
        "RX 6600", "RX 6600 XT", "RX 6650 XT", "RX 6600M", "RX 6600S", "RX 6600 LE", "RX 6650M", "RX 6650M XT",
        "RX 6700S", "RX 6800S", "Pro W6600", "Pro W6600M", "Navi 23",
    ]),
    ("gfx1033", &["Steam Deck", "Van Gogh", "Custom GPU 0405", "Custom GPU 0932"]),
    ("gfx1034", &[
        "RX 6500 XT", "RX 6400", "RX 6500", "RX 6500M", "RX 6550M", "RX 6550S", "RX 6450M", "RX 6300", "RX 6300M",
        "Pro W6400", "Pro W6300", "Pro W6300M", "Pro W6500M", "Navi 24",
    ]),
    ("gfx1035", &["Radeon 680M", "Radeon 660M", "Rembrandt"]),
    ("gfx1036", &["Radeon 610M", "Raphael", "Granite Ridge"]),
    ("gfx1100", &[
        "RX 7900 XTX", "RX 7900 XT", "RX 7900 GRE", "Pro W7900", "Pro W7800", "Pro W7900D", "RX 7900M", "Navi 31",
    ]),
    ("gfx1101", &["RX 7800 XT", "RX 7700 XT", "RX 7700", "RX 7800M", "Pro W7700", "Pro V710", "Navi 32"]),
    ("gfx1102", &[
        "RX 7600", "RX 7600 XT", "RX 7700S", "RX 7600S", "RX 7600M", "RX 7600M XT", "RX 7650 GRE", "RX 7500", "RX 7400",
        "RX 7300", "Pro W7600", "Pro W7500", "Pro W7400", "Steam Machine", "Navi 33",
    ]),
    ("gfx1103", &[
        "Radeon 780M", "Radeon 760M", "Radeon 740M", "Ryzen 7 7840U", "Ryzen 9 270", "Phoenix", "Hawk Point",
    ]),
    ("gfx1150", &[
        "Radeon 890M", "Radeon 880M", "Ryzen AI 9 HX 370", "Ryzen AI 9 HX 375", "Ryzen AI 9 365", "Ryzen AI 9 465",
        "Ryzen AI 9 HX 470", "Ryzen AI 9 HX 475", "Strix Point",
    ]),
    ("gfx1151", &[
        "Ryzen AI Max+ 395", "Radeon 8060S", "Radeon 8050S", "Radeon 8040S", "Ryzen AI Max 390", "Ryzen AI Max 385",
        "Ryzen AI Max+ PRO 395", "Strix Halo",
    ]),
    ("gfx1152", &["Radeon 860M", "Ryzen AI 7 350", "Ryzen AI 5 340", "Ryzen AI 7 450", "Krackan Point"]),
    ("gfx1153", &["Radeon 820M", "Ryzen AI 7 445", "Ryzen AI 5 430", "Ryzen AI 5 435"]),
    ("gfx1200", &["RX 9060 XT", "RX 9060", "RX 9050", "RX 9060 XT LP", "Navi 44"]),
    ("gfx1201", &["RX 9070 XT", "RX 9070", "AI Pro R9700", "RX 9070 GRE", "AI Pro R9700S", "AI Pro R9600D", "Navi 48"]),
    ("gfx1250", &["MI455X", "MI450", "MI450X"]),
    ("kbl", &["HD 620", "HD 630"]),
    ("cfl", &["UHD 630"]),
    ("rkl", &["UHD 750", "UHD P750"]),
    ("adl-s", &["UHD 770", "UHD 710"]),
    ("dg1", &["Iris Xe Max"]),
    ("12.55", &["Arc A770", "Arc A750", "Arc A580", "Arc A770M", "Arc A730M", "Arc A550M", "Flex 170", "Flex 170V"]),
    ("12.56", &[
        "Arc A380", "Arc A310", "Arc A370M", "Arc A350M", "Arc Pro A40", "Arc Pro A50", "Arc Pro A30M", "Flex 140",
    ]),
    ("12.57", &["Arc Pro A60", "Arc Pro A60M", "Arc A570M", "Arc A530M"]),
    ("12.60", &["Max 1550", "Max 1100", "Max 1350", "Max 1450", "Max 1100C"]),
    ("12.61", &["Max 1550VG"]),
    ("12.74", &["Arc 140T", "Arc 130T"]),
    ("20.1", &["Arc B580", "Arc B570", "Arc Pro B60", "Arc Pro B50"]),
    ("20.2", &["Arc Pro B70", "Arc Pro B65"]),
    ("20.4", &["Arc 140V", "Arc 130V"]),
    ("30.0", &["Arc B390", "Arc B370"]),
];
