use code_object::amdgpu::SourceLines;

use crate::{fixture, objects, recorded};

#[test]
fn lines_equal_those_of_llvm_dwarfdump_however_the_debug_info_is_stored() {
    for file in objects("lines_") {
        let lines = SourceLines::parse(&fixture(&file)).unwrap();
        for row in recorded("lines.txt") {
            let at = lines.function(row[0].as_bytes()).unwrap_or_else(|| panic!("{file} {row:?}"));
            assert_eq!([at.file.clone(), at.line.to_string()], row[1..], "{file} {row:?}");
            assert_eq!(at.directory, ".");
        }
        assert_eq!(lines.function(b"missing"), None);
    }
}

#[test]
fn functions_of_every_lto_partition_are_found_in_their_own_files() {
    let lines = SourceLines::parse(&fixture("partitions_O0.hsaco")).unwrap();
    let place = |symbol: &[u8]| lines.function(symbol).map(|at| (at.file.as_str(), at.line));
    assert_eq!(place(b"_Z9only_scanPf"), Some(("main.hip", 3)));
    assert_eq!(place(b"_Z8equalizePf"), Some(("main.hip", 4)));
    assert_eq!(place(b"_Z10block_histi"), Some(("hist.hip", 1)));
}

#[test]
fn no_debug_info_is_no_error() {
    assert_eq!(SourceLines::parse(&fixture("cov5.hsaco")).unwrap().function(b"fixed_lds"), None);
}
