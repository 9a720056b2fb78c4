//! Block sizes and occupancy, against the figures that clang printed.

use crate::explain::explain_log;
use crate::support::{Json, Run, folder_with, json, run, testdata};
use crate::verdicts::Verdict;

const PLAIN: &str = "_Z5plainPf";
const BOUNDED: &str = "_Z7boundedPf";

fn report(flags: &str) -> Json {
    json(&testdata("launch"), &format!("report blocks.co {flags}"))
}

fn launch(line: &str) -> Run {
    run(&testdata("launch"), line)
}

fn waves(flags: &str, symbol: &str) -> u64 {
    Verdict::of("launch", flags).figure("waves", symbol)
}

#[test]
fn occupancy_follows_the_block_size_and_says_what_it_assumes() {
    let assumed = report("");
    let plain = assumed.kernel(PLAIN);
    assert_eq!(plain["occupancy"], waves("-DFLOATS=8200", PLAIN));
    assert!(plain["block_size"] == 1024 && plain["block_size_assumed"] == true);
    launch("report blocks.co").assert_says(&["1,024? 8/8 plain", "give yours with `--block-size`"]);
    for size in ["256", "16x16", "16X4x4", "plain=256"] {
        let given = report(&format!("--block-size {size}"));
        assert_eq!(given.kernel(PLAIN)["occupancy"], waves("BOUNDS(256)", PLAIN), "{size}");
        assert_eq!(given.kernel(PLAIN)["block_size_assumed"], false);
    }
}

#[test]
fn the_file_gives_block_sizes_too() {
    let binary = std::fs::read(testdata("launch/blocks.co")).unwrap();
    let config = b"[[kernel]]\npattern = 'plain'\nblock-size = 256".to_vec();
    let folder = folder_with(&[("k.co", binary), ("ldscope.toml", config)]);
    let report = json(folder.path(), "report k.co");
    assert_eq!(report.kernel(PLAIN)["occupancy"], waves("BOUNDS(256)", PLAIN));
}

#[test]
fn a_size_that_is_no_size_is_refused() {
    for size in ["0", "16x", "1x2x3x4", "-1", "many"] {
        assert_eq!(launch(&format!("check blocks.co --block-size={size}")).status, 2, "{size}");
    }
}

#[test]
fn the_least_cut_gains_the_wave_that_clang_then_states() {
    let report = report("");
    let next = &report.kernel(BOUNDED)["next_wave"];
    assert_eq!(next["lds_bytes"], 8192 * 4);
    assert_eq!(next["occupancy"], waves("-DFLOATS=8192", BOUNDED));
    launch("report blocks.co --kernel bounded").assert_says(&["cut its LDS by 32 bytes"]);
}

#[test]
fn a_launch_beyond_the_bounds_is_found_before_and_after_it_fails() {
    assert_eq!(launch("check blocks.co --block-size 256").status, 0);
    let found = json(&testdata("launch"), "check blocks.co --block-size 257");
    assert_eq!(found.only("block-size-over-limit")["kernels"], serde_json::json!([BOUNDED]));
    let log =
        "Launch params (32, 32, 1) are larger than launch bounds (256) for kernel _Z7boundedPf";
    explain_log(log, "launch/blocks.co").assert_says(&[
        "blocks.hip:8",
        "launch blocks of at most 256",
        "`__launch_bounds__(1024)`",
    ]);
}

#[test]
fn the_bound_that_ends_the_spills_is_offered() {
    launch("check spills.co --max-spills 0").assert_says(&["`__launch_bounds__(256)` lifts"]);
    assert_eq!(launch("check no_spills.co --max-spills 0").status, 0);
}

#[test]
fn dynamic_lds_is_marked_and_leaves_a_budget_unchecked() {
    let report = report("");
    assert_eq!(report.kernel("_Z7dynamicPf")["takes_dynamic_lds"], true);
    assert_eq!(report.kernel(PLAIN)["takes_dynamic_lds"], false);
    let codes = |flags| json(&testdata("launch"), &format!("check blocks.co {flags}")).codes();
    assert_eq!(codes("--max-lds 40K"), ["warning[unchecked-budget]"]);
    assert!(codes("--max-lds 40K --dynamic-lds dynamic=1K").is_empty());
}

#[test]
fn a_change_for_better_and_worse_has_its_own_word() {
    launch("diff spills.co no_spills.co").assert_says(&["had mixed results"]);
    let diff = json(&testdata("launch"), "diff spills.co no_spills.co --fail-on-growth");
    let kernel = &diff.document["kernels"][0];
    assert!(diff.status == 1 && kernel["change"] == "grew" && kernel["mixed"] == true, "{diff:#?}");
}
