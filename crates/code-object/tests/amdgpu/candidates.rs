use code_object::amdgpu::{Certainty, LdsCandidate, LdsCandidates};

use crate::{fixture, objects, recorded, text};

fn candidates(file: &str, kernel: &str) -> Vec<LdsCandidate> {
    LdsCandidates::parse(&fixture(file)).unwrap().of_kernel(kernel.as_bytes())
}

/// Each candidate as `name: type at file:line`, in alphabetical order.
fn described(found: &[LdsCandidate]) -> Vec<String> {
    let describe = |candidate: &LdsCandidate| {
        let at = candidate.location.as_ref().unwrap();
        format!("{}: {} at {}:{}", candidate.name, candidate.type_name, at.file, at.line)
    };
    let mut lines: Vec<String> = found.iter().map(describe).collect();
    lines.sort();
    lines
}

fn path(candidate: &LdsCandidate) -> String {
    text(&candidate.path.join(&b' '))
}

/// Each candidate must be a variable of the compiler's, with its symbol, size and alignment.
fn assert_real(found: &[LdsCandidate]) {
    let variables = recorded("variables.txt");
    for candidate in found {
        let real = variables.iter().find(|row| row[0].as_bytes() == candidate.symbol);
        let real = real.unwrap_or_else(|| panic!("{} is not LDS", text(&candidate.symbol)));
        let alignment = candidate.alignment.max(candidate.size.next_power_of_two().min(16));
        assert_eq!([candidate.size.to_string(), alignment.to_string()], real[1..], "{real:?}");
    }
}

#[test]
fn each_instance_of_a_kernel_template_has_its_own_variables() {
    for (kernel, element) in
        [("_Z8tile_mulIfLi64EEvPT_", "float"), ("_Z8tile_mulIdLi64EEvPT_", "double")]
    {
        let found = candidates("gemm.hsaco", kernel);
        assert_real(&found);
        let expected = [
            format!("lhs: {element}[64][65] at gemm.hip:2"),
            "ready: int at gemm.hip:4".into(),
            format!("rhs: {element}[64][65] at gemm.hip:3"),
        ];
        assert_eq!(described(&found), expected);
        assert!(found.iter().all(|c| c.certainty == Certainty::FunctionLocal && path(c) == kernel));
    }
}

#[test]
fn variables_are_found_across_files_and_lto_partitions() {
    for (file, is_inlined) in [("partitions_O0.hsaco", false), ("partitions_O2.hsaco", true)] {
        let partial = "partial: float[10240] at scan.hip:2";
        assert_eq!(described(&candidates(file, "_Z9only_scanPf")), [partial]);
        let found = candidates(file, "_Z8equalizePf");
        assert_real(&found);
        assert_eq!(described(&found), ["bins: int[8192] at hist.hip:2", partial]);
        let bins = found.iter().find(|candidate| candidate.name == "bins").unwrap();
        assert_eq!(path(bins), "_Z8equalizePf _Z10block_histi");
        assert_eq!(
            (bins.is_used_by_kernel_body, bins.is_used_by_callee),
            (is_inlined, !is_inlined)
        );
    }
}

#[test]
fn every_release_and_level_gives_all_lds_variables_and_no_others() {
    for file in objects("variables_") {
        let found = candidates(&file, "mixed");
        assert_real(&found);
        let expected = [
            "at_file_scope: int[10] at variables.hip:5",
            "pointers: float* volatile[6] at variables.hip:19",
            "points: vec3[2][5] at variables.hip:18",
            "pool: Link[7] at variables.hip:15",
            "slots: double[100] at variables.hip:8",
            "slots: float[100] at variables.hip:8",
            "tight: Tight[3] at variables.hip:17",
            "wide: Wide[3] at variables.hip:12",
        ];
        assert_eq!(described(&found), expected, "{file}");

        let typed = |name: &str| found.iter().find(|c| c.type_name.starts_with(name)).unwrap();
        assert_eq!(path(typed("double")), "mixed _Z6calledf _Z8exchangeIdET_S0_", "{file}");
        let abi_alignments = ["Tight", "Wide", "vec3", "Link"].map(|t| typed(t).abi_alignment);
        assert_eq!(abi_alignments, [1, 8, 16, 8], "{file}");
        let local = if file.contains("22") { Certainty::FunctionLocal } else { Certainty::Marked };
        assert_eq!(typed("float[").certainty, local, "{file}");
        assert_eq!((typed("int").certainty, path(typed("int"))), (Certainty::Possible, "".into()));

        for (kernel, expected) in [
            ("narrow", "slots: short[100] at variables.hip:8"),
            ("late", "slots: char[24] at variables.hip:31"),
        ] {
            let mut likely = candidates(&file, kernel);
            likely.retain(|candidate| candidate.certainty != Certainty::Possible);
            assert_eq!(described(&likely), [expected], "{file}");
        }
    }
}

#[test]
fn a_type_first_met_behind_a_pointer_keeps_its_alignment() {
    for file in objects("variables_") {
        let ring = &candidates(&file, "cyclic")[0];
        assert_eq!((&*ring.type_name, ring.size, ring.abi_alignment), ("volatile Link[2]", 32, 8));
    }
}

#[test]
fn opencl_variables_are_named_as_in_ir() {
    let found = candidates("cu_mode.hsaco", "shaped");
    assert_eq!(described(&found), ["tile: int[64] at resources.cl:5"]);
    assert_eq!(found[0].symbol, b"shaped.tile");
}

#[test]
fn there_are_none_without_debug_info_or_without_the_kernel() {
    assert_eq!(candidates("cov5.hsaco", "fixed_lds"), []);
    assert_eq!(candidates("gemm.hsaco", "absent"), []);
}
