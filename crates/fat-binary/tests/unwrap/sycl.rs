//! SYCL programs that list no sizes, or keep their images elsewhere.

use crate::{fixture, images, write};

#[test]
fn images_with_no_table_end_where_their_structure_does() {
    let names = ["slm.spv", "slm_fat", "slm_pvc.zebin", "slm.spv", "slm_tgllp.legacy", "calls.spv"];
    let mut files = names.map(|name| fixture(&format!("../intel/{name}")));
    // ocloc pads this file, and padding is no part of an image.
    assert_eq!(files[4].split_off(files[4].len() - 2), [0, 0]);
    let alone = files.iter().flat_map(|file| images(file));
    let expected: Vec<_> = alone.map(|(_, image)| image.bytes).collect();
    for section in ["__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen", "OFFLOAD_DEVICE_CODE"] {
        for gap in [0, 16] {
            let joined = files.join(&vec![0; gap][..]);
            let found = images(&write::library(&[(section, &joined)]));
            let found: Vec<_> = found.into_iter().map(|(_, image)| image.bytes).collect();
            assert!(found == expected, "{section}, {gap}: {} images", found.len());
        }
    }
}
