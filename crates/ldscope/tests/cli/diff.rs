//! `ldscope diff`, against the figures that clang printed for two releases of one library.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::budgets::{module, recorded};
use crate::config::windows_forms;
use crate::support::{Json, Run, command, folder_with, json, run, testdata};

fn stored(line: &str) -> Json {
    json(&testdata("stored"), line)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// `symbol change` of each kernel, in order.
fn changes(diff: &Json) -> Vec<String> {
    let text =
        |kernel: &Value| format!("{} {}", kernel["symbol"], kernel["change"]).replace('"', "");
    list(&diff.document["kernels"]).iter().map(text).collect()
}

/// Compares two folders of IR, each file being a target with its kernels' sizes.
fn of_modules(old: &[(&str, &[(&str, u64)])], new: &[(&str, &[(&str, u64)])]) -> Json {
    let files = [("old", old), ("new", new)].into_iter().flat_map(|(side, modules)| {
        modules.iter().enumerate().map(move |(index, (target, kernels))| {
            (format!("{side}/{side}{index}.ll"), module(target, kernels))
        })
    });
    let files: Vec<_> = files.collect();
    let files: Vec<_> = files.iter().map(|(name, code)| (&**name, code)).collect();
    json(folder_with(&files).path(), "diff old new --fail-on-growth")
}

#[test]
fn every_change_is_the_compiler_s_and_is_told_once() {
    let diff = stored("diff old.hipfb new.hipfb");
    let expected =
        ["blur grew", "_Z8convolvePVi grew", "sharpen appeared", "scan shrank", "emboss went"];
    assert_eq!((diff.status, changes(&diff)), (0, expected.map(String::from).into()));
    assert_eq!(diff.document["summary"]["unchanged"], 1);
    for symbol in ["blur", "_Z8convolvePVi", "scan"] {
        let kernel =
            list(&diff.document["kernels"]).iter().find(|k| k["symbol"] == symbol).unwrap();
        for measure in ["lds", "scratch", "spills", "occupancy"] {
            let [old, new] =
                ["old", "new"].map(|release| recorded(release, "gfx90a", symbol, measure));
            let told = list(&kernel["figures"]).iter().filter(|step| step["measure"] == measure);
            let told: Vec<_> =
                told.map(|step| json!([step["old"], step["new"], step["targets"]])).collect();
            let wanted = (old != new).then(|| json!([old, new, ["gfx90a", "gfx942"]]));
            assert_eq!(told, Vec::from_iter(wanted), "{measure} of {symbol}");
        }
    }
}

#[test]
fn the_forms_for_people_and_editors() {
    let shown = |line| run(&testdata(".."), line).stdout;
    let line = "diff testdata/stored/old.bc testdata/stored/new.bc";
    let page = fs::read_to_string(testdata("../docs/diff.md")).unwrap().replace('\r', "");
    assert!(page.contains(&format!("$ ldscope {line}\n{}```", shown(line))), "{}", shown(line));

    let short =
        run(&testdata("stored"), "diff old.bc new.bc --fail-on-growth --format short --top 2");
    insta::assert_snapshot!(short.stdout, @r"
    new.bc:1:1: error: kernel `blur` grew on gfx90a: LDS 4,096 -> 33,792; `blur::halo` none -> 1,024; `blur::tile` 4,096 -> 32,768 [diff]
    new.bc:1:1: note: kernel `sharpen` appeared on gfx90a [diff]
    ");
}

#[test]
fn growth_fails_only_in_the_measures_asked_for() {
    let status = |line: &str| run(&testdata("stored"), &format!("diff {line}")).status;
    for flag in ["", "=lds", "=scratch", "=spills", "=registers", "=occupancy", "=lds,spills"] {
        assert_eq!(status(&format!("--fail-on-growth{flag} old.hipfb new.hipfb")), 1, "{flag}");
        assert_eq!(status(&format!("new.hipfb new.hipfb --fail-on-growth{flag}")), 0, "{flag}");
    }
    assert_eq!(status("new.hipfb old.hipfb --fail-on-growth=scratch,spills,occupancy"), 0);
    assert_eq!(status("old.bc new.bc --fail-on-growth=spills"), 0);
}

#[test]
fn a_figure_that_one_side_lacks_is_not_compared() {
    for line in ["diff new.bc new.hipfb --fail-on-growth", "diff new.hipfb new.bc --fail-on-growth"]
    {
        let diff = stored(line);
        assert_eq!((diff.status, changes(&diff)), (0, vec![]));
        assert_eq!(diff.document["summary"]["unchanged"], 5);
        assert!(diff.document["notes"][0].as_str().unwrap().starts_with("scratch, spills"));
    }
    let saved = stored("report new.hipfb").document.to_string();
    let binary = fs::read(testdata("stored/new.hipfb")).unwrap();
    let folder = folder_with(&[("saved", saved.as_bytes()), ("binary", &binary)]);
    let launched = json(folder.path(), "diff saved binary --dynamic-lds 16K --fail-on-growth");
    assert_eq!((launched.status, changes(&launched)), (0, vec![]));
}

#[test]
fn what_the_back_end_adds_to_a_lower_bound_is_not_growth() {
    let diff = json(&testdata("cases/promote-alloca"), "diff walk.bc walk.co --fail-on-growth");
    assert_eq!((diff.status, changes(&diff)), (0, vec!["_Z4walkPi changed".into()]));
}

#[test]
fn namesakes_are_matched_whatever_their_order() {
    let [small, large, larger] = [[("k", 100)], [("k", 200)], [("k", 300)]];
    let [small, large, larger] = [&small, &large, &larger].map(|kernels| ("gfx90a", &kernels[..]));
    assert_eq!(changes(&of_modules(&[small, large], &[large, small, small])), [""; 0]);
    assert_eq!(changes(&of_modules(&[small], &[large, small])), ["k appeared"]);
    let grown = of_modules(&[small, large], &[larger, small]);
    let step = &grown.document["kernels"][0]["figures"][0];
    assert_eq!((grown.status, &step["old"], &step["new"]), (1, &json!(200), &json!(300)));
}

#[test]
fn targets_are_kept_apart() {
    let (small, large): (&[_], &[_]) = (&[("k", 100)], &[("k", 200)]);
    let added = of_modules(&[("gfx90a", small)], &[("gfx950", large), ("gfx90a", small)]);
    assert_eq!((added.status, changes(&added)), (0, vec![]));
    assert_eq!(added.document["targets_appeared"], json!(["gfx950"]));
    assert_eq!(changes(&of_modules(&[("", small)], &[("gfx90a", large)])), ["k grew"]);
    assert_eq!(of_modules(&[("gfx90a", small)], &[("gfx950", large)]).status, 2);
}

#[test]
fn a_saved_report_stands_for_its_build_however_it_was_saved() {
    for (old, new) in [("old.hipfb", "new.hipfb"), ("old.bc", "new.bc")] {
        let live = stored(&format!("diff {old} {new}")).document;
        let saved = run(&testdata("stored"), &format!("report {old} --format json")).stdout;
        let extended = saved.replace("\"kernels\"", "\"later\": [{}], \"kernels\"");
        for form in windows_forms(&saved).into_iter().chain([saved.into(), extended.into()]) {
            let folder = folder_with(&[("saved", form)]);
            let mut diff = command(&testdata("stored"));
            diff.stdin(fs::File::open(folder.path().join("saved")).unwrap());
            let printed = Run::of(diff.args(["diff", "-", new, "--format", "json"]));
            let diff: Value = serde_json::from_str(&printed.stdout).unwrap();
            assert_eq!((&diff["kernels"], &diff["summary"]), (&live["kernels"], &live["summary"]));
        }
    }
}

#[test]
fn a_filtered_report_does_not_make_the_other_kernels_new() {
    let saved = stored("report old.bc --kernel blur").document.to_string();
    let new = fs::read(testdata("stored/new.bc")).unwrap();
    let folder = folder_with(&[("saved", saved.as_bytes()), ("new", &new)]);
    assert_eq!(changes(&json(folder.path(), "diff saved new")), ["blur grew"]);
}

#[test]
fn the_stored_report_opens_whole() {
    const FIGURES: [&str; 9] = [
        "lds_bytes",
        "dynamic_bytes",
        "scratch_bytes",
        "vgpr_spills",
        "vgprs",
        "agprs",
        "sgprs",
        "occupancy",
        "size",
    ];
    fn raise(value: &mut Value) {
        value.as_array_mut().into_iter().flatten().for_each(raise);
        for (key, field) in value.as_object_mut().into_iter().flatten() {
            match field.as_u64().filter(|_| FIGURES.contains(&&**key)) {
                Some(figure) => *field = json!(figure + 1),
                None => raise(field),
            }
        }
    }
    let saved = fs::read_to_string(testdata("stored/schema-1.json")).unwrap();
    let mut raised: Value = serde_json::from_str(&saved).unwrap();
    raise(&mut raised);
    let folder = folder_with(&[("saved", saved), ("raised", raised.to_string())]);
    let diff = json(folder.path(), "diff saved raised");

    let kernels = list(&diff.document["kernels"]);
    let all = |part: &'static str| kernels.iter().flat_map(move |kernel| list(&kernel[part]));
    let distinct = |part, key: &str| {
        let names: BTreeSet<_> = all(part).map(|step| step[key].as_str().unwrap()).collect();
        Vec::from_iter(names).join(" ")
    };
    assert_eq!((kernels.len(), &diff.document["summary"]["unchanged"]), (5, &json!(0)));
    assert_eq!(
        distinct("figures", "measure"),
        "agprs dynamic-lds lds occupancy scratch sgprs spills vgprs"
    );
    assert_eq!(distinct("variables", "name"), "halo partial tile");
    assert!(all("figures").all(|step| step["new"] == step["old"].as_u64().unwrap() + 1));
}

#[test]
fn a_side_that_cannot_be_read_is_never_compared() {
    let report = run(&testdata("stored"), "report new.bc --format json").stdout;
    for (contents, cause) in [
        (report.replace("\"schema\": 1", "\"schema\": 2"), "it has schema 2"),
        (r#"{"schema": 3, "objects": {}}"#.into(), "update ldscope"),
        (stored("check new.bc").document.to_string(), "the findings of `check`"),
        (stored("diff new.bc new.bc").document.to_string(), "not a report"),
        (
            stored("report new.bc gone.bc").document.to_string(),
            "is incomplete: cannot read gone.bc",
        ),
        (r#"{"name": "package"}"#.into(), "not a report"),
        (report[..report.len() / 2].into(), "cut short"),
        (report.replace("\"lds_bytes\": 0", "\"lds_bytes\": -1"), "damaged"),
        (report.replace("\"dynamic_bytes\": 0", "\"vgprs\": \"many\""), "damaged"),
        (format!("{{\"a\": {}", "[".repeat(100_000)), "cut short"),
        (report.replace("\"schema\": 1", "\"schema\": \"1\""), "damaged"),
        (String::new(), "empty"),
    ] {
        let folder = folder_with(&[("good", &report), ("bad", &contents)]);
        for line in ["diff good bad", "diff bad good -A unreadable-input"] {
            let refused = run(folder.path(), line);
            assert_eq!((refused.status, &*refused.stdout), (2, ""), "{cause}");
            assert!(refused.stderr.contains(cause), "{cause}: {refused:?}");
        }
    }
    let folder = folder_with(&[("good", &*report), ("docs/a.txt", "text")]);
    assert_eq!(run(folder.path(), "diff good docs").status, 2);
    assert_eq!(run(folder.path(), "diff gone good").status, 2);
}

#[test]
fn intel_and_iree_code_compares_too() {
    let intel = "diff blur_tgllp_16384.zebin blur_tgllp_20000.zebin --fail-on-growth=lds";
    assert_eq!(run(&testdata("intel"), intel).status, 1);
    let iree = json(&testdata("iree"), "diff hip_3.1_gfx942.vmfb hip_gfx942.vmfb");
    let figures = list(&iree.document["kernels"][0]["figures"]);
    let dynamic = figures.iter().find(|step| step["measure"] == "dynamic-lds").unwrap();
    assert_eq!((&dynamic["old"], &dynamic["new"]), (&json!(34_304), &json!(0)));
}
