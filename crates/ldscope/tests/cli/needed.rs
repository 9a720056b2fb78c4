//! The libraries and kernel folders that an input loads.

use std::fs;
use std::path::Path;

use serde_json::{Value, json as value};

use crate::support::{Json, Run, command, folder_with, testdata};

/// Runs a command line with these variables, and none that the caller has set for its own programs.
fn run_in(folder: &Path, line: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = command(folder);
    for name in ["LD_LIBRARY_PATH", "ROCBLAS_TENSILE_LIBPATH", "HIPBLASLT_TENSILE_LIBPATH"] {
        command.env_remove(name);
    }
    Run::of(command.args(line.split_whitespace()).envs(variables.iter().copied()))
}

fn json_in(folder: &Path, line: &str, variables: &[(&str, &str)]) -> Json {
    let run = run_in(folder, &format!("{line} --format json"), variables);
    Json { status: run.status, document: serde_json::from_str(&run.stdout).unwrap() }
}

fn needed(line: &str) -> Json {
    json_in(&testdata("needed"), line, &[])
}

fn fixture(path: &str) -> Vec<u8> {
    fs::read(testdata(path)).unwrap()
}

#[test]
fn the_libraries_are_those_that_the_real_loader_maps() {
    let folder = testdata("needed").canonicalize().unwrap();
    let recorded = fs::read_to_string(folder.join("loaded.txt")).unwrap();
    for line in recorded.lines() {
        let [program, path, mapped @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let arguments = format!("report --with-libraries {program}");
        let report = json_in(&folder, &arguments, &[("LD_LIBRARY_PATH", path)]).document;
        let inputs = |key: &str| {
            let list = report[key].as_array().unwrap().iter();
            list.map(|each| each["input"].as_str().unwrap()).collect::<Vec<_>>()
        };
        let missing = inputs("not_checked").into_iter().filter(|name| name.ends_with(".so"));
        let found = inputs("objects").into_iter().filter(|file| file != program);
        let found = found.map(|file| file.replace(&format!("{}/", folder.display()), ""));
        let mut ours: Vec<_> = missing.map(|name| format!("?{name}")).chain(found).collect();
        ours.sort();
        let with_gpu_code = mapped.iter().copied().filter(|file| *file != "lib/libplain.so");
        assert_eq!(ours, with_gpu_code.collect::<Vec<_>>(), "{line}");
    }
    assert!(recorded.lines().count() > 40);
}

#[test]
fn a_pass_names_the_libraries_with_gpu_code_that_it_did_not_open() {
    let checked = needed("check bin/app --device gfx1031");
    let unopened = |file| value!({"input": file, "reason": "library-not-opened"});
    assert_eq!(checked.status, 0);
    assert_eq!(checked.document["not_checked"], value!([unopened("lib/libleaf.so")]));
    let human = run_in(&testdata("needed"), "check bin/app --device gfx1031", &[]).stdout;
    assert!(human.contains("--with-libraries") && !human.contains("no problems"), "{human}");

    // libplain.so has no GPU code, but leads to some.
    let behind = value!([unopened("lib/libmid.so"), unopened("lib/libleaf.so")]);
    assert_eq!(needed("check bin/deep").document["not_checked"], behind);
    assert_eq!(needed("check bin/app lib/libleaf.so").document["not_checked"], value!([]));
    assert_eq!(needed("check lib/libmid.so").document["not_checked"], value!([]));
}

#[test]
fn a_library_is_no_alternative_to_its_program_and_says_who_loads_it() {
    let (app, leaf) = (fixture("needed/bin/app"), fixture("needed/lib/libleaf.so"));
    let settings = b"with-libraries = true".to_vec();
    let files = [("bin/app", app), ("lib/libleaf.so", leaf), ("ldscope.toml", settings)];
    let folder = folder_with(&files);
    for input in ["bin/app", "bin", ".", "lib bin/app"] {
        let checked = json_in(folder.path(), &format!("check {input} --device gfx1031"), &[]);
        assert_eq!(checked.codes(), ["error[missing-device-code]"], "{input}");
        let found = checked.only("missing-device-code");
        assert_eq!(found["inputs"], value!(["lib/libleaf.so"]));
        assert_eq!(found["notes"][0], "loaded by bin/app");
        assert_eq!(checked.document["summary"]["code_objects"], 2);
    }
    let step = json_in(folder.path(), "check --build-step bin/app --device gfx1031", &[]);
    assert_eq!((step.status, &step.document["not_checked"]), (0, &value!([])));
}

#[test]
fn a_program_needs_no_gpu_code_of_its_own() {
    assert_eq!(needed("check bin/deep --with-libraries --device gfx1030").status, 0);
    let checked = needed("check bin/deep --with-libraries --device gfx1100");
    let notes: Vec<&Value> = checked.diagnostics().iter().map(|each| &each["notes"][0]).collect();
    let far = "loaded by lib/libmid.so, which bin/deep loads through lib/libplain.so";
    assert_eq!(notes, ["loaded by lib/libplain.so, which bin/deep loads", far]);
}

#[test]
fn explain_looks_in_the_libraries() {
    let explained = run_in(&testdata("needed"), "explain app.log bin/app --device gfx1031", &[]);
    assert!(explained.stdout.contains("lib/libleaf.so has no code"), "{explained:#?}");
    let ruled_out = |program| {
        let line = format!("explain app.log {program} --device gfx1030");
        run_in(&testdata("needed"), &line, &[]).stdout.contains("ruled out")
    };
    // Only the first finds all its libraries.
    assert!(ruled_out("bin/rpath") && !ruled_out("bin/runpath"));
}

#[test]
fn a_damaged_library_or_a_pipe_is_never_a_clean_pass() {
    let (app, leaf) = (fixture("needed/bin/app"), fixture("needed/lib/libleaf.so"));
    for length in (0..leaf.len()).step_by(401) {
        let folder = folder_with(&[("bin/app", &app[..]), ("lib/libleaf.so", &leaf[..length])]);
        let checked = json_in(folder.path(), "check bin/app --with-libraries", &[]);
        assert_ne!(checked.document["not_checked"], value!([]), "{length}");
    }
    let folder = folder_with(&[("bin/app", app), ("lib/keep", Vec::new())]);
    let pipe = folder.path().join("lib/libleaf.so");
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    let checked = json_in(folder.path(), "check bin/app --with-libraries", &[]);
    let missing = value!([{"input": "libleaf.so", "reason": "library-not-found"}]);
    assert_eq!(checked.document["not_checked"], missing);
}

/// rocBLAS for gfx1030, under this name, with kernel files for gfx90a and gfx942.
fn with_kernels(library: &str, kernels: &str) -> tempfile::TempDir {
    let blas = fixture("needed/lib/librocblas.so.4");
    let folder = folder_with(&[("bin/blas", fixture("needed/bin/blas")), (library, blas)]);
    let kernels = folder.path().join(kernels);
    fs::create_dir_all(&kernels).unwrap();
    for file in fs::read_dir(testdata("per-gpu/tensile")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), kernels.join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_kernel_folder_is_part_of_its_library() {
    for (library, kernels) in [
        ("lib/librocblas.so.4", "lib/rocblas/library"),
        ("lib/librocblas-1a2b3c4d.so.4", "lib/rocblas/4.1/library"),
        ("lib/asan/librocblas.so", "lib/rocblas/library"),
        ("lib/libhipblaslt.so", "lib/hipblaslt/library"),
    ] {
        let folder = with_kernels(library, kernels);
        let checked = json_in(folder.path(), &format!("check {library} --device gfx1030"), &[]);
        assert_eq!(checked.codes(), ["error[missing-device-code]"], "{library}");
        assert_eq!(checked.diagnostics()[0]["notes"][0], format!("loaded by {library}"));
        assert_eq!(checked.document["summary"]["code_objects"], 7);
    }
    let folder = with_kernels("lib/librocblas.so.4", "lib/rocblas/library");
    let checked = json_in(folder.path(), "check bin/blas --with-libraries --device MI250X", &[]);
    assert_eq!(checked.codes(), ["error[missing-device-code]", "note[missing-device-code]"]);
    assert_eq!(checked.diagnostics()[0]["inputs"], value!(["lib/librocblas.so.4"]));
    assert_eq!(json_in(folder.path(), "check .", &[]).document["summary"]["code_objects"], 7);
}

#[test]
fn a_kernel_folder_may_be_moved_or_missing() {
    let folder = with_kernels("lib/librocblas.so.4", "moved");
    let check = |variables| json_in(folder.path(), "check lib/librocblas.so.4", variables).document;
    let missing = value!([{"input": "lib/rocblas/library", "reason": "library-not-found"}]);
    assert_eq!(check(&[])["not_checked"], missing);
    assert_eq!(check(&[("ROCBLAS_TENSILE_LIBPATH", "moved")])["summary"]["code_objects"], 7);
}
