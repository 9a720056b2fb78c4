//! `ldscope link` against lld's recorded verdicts.

use std::fs;

use serde_json::json;

use crate::support::{Json, folder_with, json, run, testdata};
use crate::verdicts::Verdict;

fn link(arguments: &str) -> Json {
    json(&testdata("links"), &format!("link {arguments}"))
}

#[test]
fn every_recorded_link_gets_lld_s_verdict_message_and_flags() {
    let list = fs::read_to_string(testdata("links/links.txt")).unwrap();
    let links: Vec<_> = list.lines().filter_map(|line| line.split_once("| ")).collect();
    assert!(links.len() > 40);
    for (expected, arguments) in links {
        let (ours, lld) =
            (link(&format!("-shared -o out {arguments}")), Verdict::of("links", arguments));
        assert_eq!(ours.codes().join(" "), expected.trim(), "{arguments}");
        assert_eq!(ours.status, i32::from(expected.contains("error")), "{arguments}");
        let is_quoted = ours.diagnostics().iter().any(|found| lld.confirms(found));
        assert_eq!(is_quoted, lld.failed(), "{arguments}: {:#}", ours.document);
        let merged = ours.document["merged"]["e_flags"].as_u64();
        if expected.contains("undefined") {
            assert!(merged.is_some(), "{arguments}");
        } else {
            assert_eq!(merged, lld.e_flags().filter(|_| ours.status == 0), "{arguments}");
        }
    }
}

#[test]
fn a_conflict_names_the_file_that_set_the_value() {
    let found = link("any.o xon.o xoff.o mi100.o");
    assert_eq!(found.only("xnack-conflict")["inputs"], json!(["xon.o", "xoff.o"]));
    assert_eq!(found.only("mach-conflict")["inputs"], json!(["any.o", "mi100.o"]));
    assert_eq!(
        link("xon.o needs_middle.o libmixed.a").only("xnack-conflict")["inputs"],
        json!(["xon.o", "libmixed.a(leaf.o)"])
    );
}

#[test]
fn bitcode_is_named_where_lld_blames_a_temporary() {
    assert_eq!(
        link("v4.bc v5.bc").only("abi-version-conflict")["inputs"],
        json!(["v4.bc", "v5.bc"])
    );
    assert_eq!(
        link("kxon.bc xoff.o").only("xnack-conflict")["inputs"],
        json!(["xoff.o", "kxon.bc"])
    );
    assert_eq!(
        link("-shared k90a.bc any.o").only("mach-conflict")["inputs"],
        json!(["any.o", "k90a.bc"])
    );
    assert_eq!(link("k90a.bc k1030.bc").only("mach-conflict")["kernels"], json!(["k1030"]));
}

#[test]
fn a_plain_list_of_files_is_linked_for_their_own_processor() {
    let found = link("k90a.bc any.o");
    assert_eq!((found.status, &found.document["merged"]["target"]), (0, &json!("gfx90a")));
}

#[test]
fn an_undefined_symbol_names_its_kernels_across_elf_and_bitcode() {
    for inputs in [
        "needs_middle.o middle.o",
        "needs_middle.bc middle.o",
        "needs_middle.o middle.bc",
        "needs_middle.bc middle.bc",
    ] {
        let found = link(inputs);
        let undefined = found.only("undefined-device-symbol");
        assert_eq!(undefined["kernels"], json!(["needs_middle"]), "{inputs}");
        let steps = undefined["flows"][0]["steps"].as_array().unwrap();
        assert_eq!(steps[steps.len() - 2]["text"], "middle", "{inputs}");
    }
}

#[test]
fn an_older_linker_does_not_know_version_6() {
    assert_eq!(link("--llvm 16 any.o").codes(), ["error[unknown-abi-version]"]);
    assert_eq!(link("--llvm 16 v5.o").status, 0);
}

#[test]
fn response_files_nest() {
    let inputs = format!("'{0}/xon.o'\r\n\"{0}/xoff.o\"\r\n", testdata("links").display())
        .replace('\\', "/");
    let folder = folder_with(&[("outer", "-shared @inner -o out"), ("inner", &inputs)]);
    assert_eq!(json(folder.path(), "link ld.lld @outer").codes(), ["error[xnack-conflict]"]);
}

#[test]
fn a_missing_input_is_not_taken_for_missing_symbols() {
    for missing in ["absent.o", "-labsent", "@absent", "links.txt"] {
        let found = link(&format!("needs_middle.o {missing}"));
        assert_eq!(
            (found.status, found.codes()),
            (2, vec!["error[unreadable-input]".to_owned()]),
            "{missing}"
        );
        assert!(found.document["merged"].is_null());
    }
}

#[test]
fn host_files_alone_are_no_clean_link() {
    assert_eq!(link("host.o").status, 2);
}

#[test]
fn wording() {
    let links = [
        "any.o xon.o xoff.o mi100.o",
        "v4.o v5.o",
        "v3.o v3xoff.o",
        "generic1.o generic2.o",
        "abi9.o",
        "any.o libhost.a",
        "-shared -o k.elf k90a.bc any.o",
        "-plugin-opt=mcpu=gfx90a k90a.bc k1030.bc kxon.bc kxoff.bc",
        "needs_middle.o middle.bc",
        "any.o xon.o",
    ];
    let shown = links.map(|line| {
        format!(
            "$ ldscope link {line}\n{}",
            run(&testdata("links"), &format!("link {line}")).stdout
        )
    });
    insta::assert_snapshot!(shown.join("\n"));
}
