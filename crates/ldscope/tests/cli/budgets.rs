//! Budgets and allowances, against the figures that clang printed.

use serde_json::{Value, json};

use crate::support::{folder_with, json, run, testdata};

/// A figure of testdata/stored/figures.txt.
pub(crate) fn recorded(release: &str, target: &str, kernel: &str, measure: &str) -> u64 {
    let figures = std::fs::read_to_string(testdata("stored/figures.txt")).unwrap();
    let start = format!("{release} {target} {kernel} {measure} ");
    figures.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
}

/// IR with a kernel of each name, which has a variable of that many bytes.
pub(crate) fn module(target: &str, kernels: &[(impl AsRef<str>, u64)]) -> String {
    let kernels = kernels.iter().map(|(name, bytes)| {
        let name = name.as_ref();
        format!(
            "@{name}.tile = internal addrspace(3) global [{bytes} x i8] poison, align 1
             define amdgpu_kernel void @{name}() \"target-cpu\"=\"{target}\" {{
               store i8 0, ptr addrspace(3) @{name}.tile
               ret void
             }}\n"
        )
    });
    format!("target triple = \"amdgcn-amd-amdhsa\"\n{}", kernels.collect::<String>())
}

pub(crate) fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap()
}

#[test]
fn each_budget_passes_at_the_compiler_s_figure_and_fails_one_past_it() {
    for (flag, measure, kernel, step) in [
        ("max-lds", "lds", "blur", -1),
        ("max-scratch", "scratch", "_Z8convolvePVi", -1),
        ("max-spills", "spills", "_Z8convolvePVi", -1),
        ("min-occupancy", "occupancy", "blur", 1),
    ] {
        let figure = recorded("new", "gfx90a", kernel, measure);
        let check = |bound| json(&testdata("stored"), &format!("check new.hipfb --{flag} {bound}"));
        assert_eq!(check(figure).codes(), [""; 0], "{flag}");
        let missed = check(figure.strict_add_signed(step));
        assert_eq!(missed.status, 1);
        assert_eq!(missed.only("over-budget")["kernels"], json!([kernel]));
        assert_eq!(missed.only("over-budget")["targets"], json!(["gfx90a", "gfx942"]));
    }
}

#[test]
fn a_pattern_beats_the_budget_for_all_in_either_order() {
    for flags in ["--max-lds 512 --max-lds bl*=64K", "--max-lds bl*=64K --max-lds 512"] {
        let found = json(&testdata("stored"), &format!("check new.hipfb {flags}"));
        assert_eq!(found.only("over-budget")["kernels"], json!(["scan"]));
    }
}

#[test]
fn dynamic_lds_counts_and_the_layout_is_shown() {
    let line = "check new.bc --max-lds scan=1K";
    assert_eq!(run(&testdata("stored"), line).status, 0);
    let shown = run(&testdata("stored"), &format!("{line} --dynamic-lds scan=1")).stdout;
    for part in ["1,025 bytes of LDS (1,024 static + 1 dynamic)", "int[256]", "(dynamic LDS)"] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
}

#[test]
fn one_fault_in_many_kernels_and_targets_is_one_diagnostic() {
    let kernels: Vec<_> = (1..=200).map(|n| (format!("k{n}"), 1_000 + n)).collect();
    let files = ["gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"]
        .map(|target| (target, module(target, &kernels)));
    let folder = folder_with(&files);
    let found = json(folder.path(), "check . --max-lds 1000");
    let fault = found.only("over-budget");
    assert!(message(fault).starts_with("kernel `k200` needs 1,200 bytes"), "{fault}");
    assert!(message(fault).ends_with("199 other kernels miss it too"), "{fault}");
    assert_eq!(fault["kernels"].as_array().unwrap().len(), 200);
    assert_eq!(fault["targets"].as_array().unwrap().len(), 7);
    let shown = run(folder.path(), "check . --max-lds 1000").stdout;
    assert!(shown.contains("k191") && shown.contains("and 190 more"), "{shown}");
}

#[test]
fn a_budget_that_the_input_cannot_settle_is_not_passed_in_silence() {
    let flags = "--max-scratch 1K --max-spills 99 --min-occupancy 1";
    let from_ir = json(&testdata("stored"), &format!("check new.bc {flags}"));
    assert_eq!((from_ir.status, from_ir.codes()), (0, vec!["warning[unchecked-budget]".into()]));
    let with_binary = json(&testdata("stored"), &format!("check new.bc new.hipfb {flags}"));
    assert_eq!(with_binary.codes(), [""; 0]);

    let recursive = json(&testdata("amdgpu"), "check calls_gfx90a.hsaco --max-scratch 1K");
    assert_eq!(recursive.only("unchecked-budget")["kernels"], json!(["chain", "table"]));
}

#[test]
fn budgets_cover_intel_iree_and_triton() {
    let triton = r#"{"hash": "a", "target": {"backend": "hip", "arch": "gfx942", "warp_size": 64},
        "num_warps": 4, "num_stages": 2, "shared": 49152, "name": "attention"}"#;
    let cache = folder_with(&[("attention.json", triton)]);
    for (folder, input, bytes) in [
        (testdata("intel"), "blur_tgllp_40000.zebin", "needs "),
        (testdata("intel"), "slm.spv", "needs an estimated "),
        (testdata("iree"), "hip_3.1_gfx942.vmfb", "34,304 dynamic"),
        (cache.path().to_owned(), "attention.json", "49,152 bytes"),
    ] {
        let found = json(&folder, &format!("check {input} --max-lds 100"));
        assert!(message(found.only("over-budget")).contains(bytes), "{found:#?}");
    }
    let intel = json(&testdata("intel"), "check resources_tgllp.zebin --max-scratch 0");
    assert!(message(intel.only("over-budget")).contains("of scratch"));
    let intel = json(&testdata("intel"), "check resources_tgllp.zebin --min-occupancy 2");
    assert_eq!(intel.codes(), ["warning[unchecked-budget]"]);
}

#[test]
fn an_allowed_kernel_leaves_the_others_a_true_headline() {
    let allow = "[[allow]]\nrule = 'over-budget'\nkernel = 'big'\n";
    let kernels = module("gfx90a", &[("big", 900), ("middling", 500), ("small", 200)]);
    let folder = folder_with(&[("ldscope.toml", allow), ("k.ll", &kernels)]);
    let found = json(folder.path(), "check k.ll --max-lds 100");
    assert_eq!(found.codes(), ["error[over-budget]"]);
    assert_eq!(
        message(found.only("over-budget")),
        "kernel `middling` needs 500 bytes of LDS on gfx90a; its budget is 100 (400 too many); \
         1 other kernel misses it too"
    );
}

#[test]
fn allowances_come_before_grouping_in_other_rules_too() {
    let shared = |variable: &str, body: &str| {
        let kernel =
            |name| format!("define amdgpu_kernel void @{name}() {{\n{body}\nret void\n}}\n");
        let kernels = ["first", "second"].map(kernel).concat();
        format!("target triple = \"amdgcn-amd-amdhsa\"\n{variable}\n{kernels}")
    };
    let store = "store i8 0, ptr addrspace(3) @v";
    for (command, rule, code) in [
        ("check", "lds-over-limit", shared("@v = addrspace(3) global [70000 x i8] poison", store)),
        ("check", "lds-initializer", shared("@v = addrspace(3) global i8 1", store)),
        ("link", "undefined-device-symbol", shared("declare void @f()", "call void @f()")),
    ] {
        let found = |pattern: &str| {
            let allow = format!("[[allow]]\nrule = '{rule}'\nkernel = '{pattern}'");
            let folder = folder_with(&[("ldscope.toml", &allow), ("k.ll", &code)]);
            json(folder.path(), &format!("{command} k.ll"))
        };
        let rest = found("first");
        assert_eq!(rest.codes(), [format!("error[{rule}]")]);
        assert_eq!(rest.only(rule)["kernels"], json!(["second"]));
        assert!(!rest.only(rule).to_string().contains("`first`"), "{rest:#?}");
        assert_eq!(found("*").codes(), [""; 0], "{rule}");
    }
}

#[test]
fn allowances_apply_to_the_rules_about_devices() {
    let binary = std::fs::read(testdata("stored/new.hipfb")).unwrap();
    for (rule, flag) in [
        ("missing-device-code", "--device gfx1100"),
        ("code-object-too-new", "--max-code-object-version 4"),
    ] {
        let found = |patterns: &str| {
            let allow = format!("[[allow]]\nrule = '{rule}'\nkernel = {patterns}");
            let folder = folder_with(&[("ldscope.toml", allow.as_bytes()), ("lib", &binary)]);
            json(folder.path(), &format!("check lib {flag}"))
        };
        let rest = found("['s*', 'co*']");
        assert!(message(rest.only(rule)).ends_with(": kernel `blur` will not load"), "{rest:#?}");
        assert_eq!(found("'*'").codes(), [""; 0], "{rule}");
    }
}

#[test]
fn a_flag_s_pattern_that_matches_nothing_gets_the_nearest_name() {
    for flag in ["dynamic-lds", "max-lds", "max-spills"] {
        let found = json(&testdata("stored"), &format!("check new.hipfb --{flag} convolev=1"));
        assert_eq!(found.status, 0);
        assert_eq!(found.only("unmatched-pattern")["help"], json!(["did you mean `convolve`?"]));
    }
}

#[test]
fn a_count_takes_no_unit() {
    assert_eq!(run(&testdata("stored"), "check new.hipfb --max-spills 1K").status, 2);
}
