//! The modules of the two upper crates depend one way, as docs/architecture.md lists them.

use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// Each module may use only those before it.
const LAYERS: [(&str, &str); 2] = [
    ("ldscope-facts", "collections limits files model host code object load link"),
    ("ldscope", "limits options wording rule rules config check commands cli"),
];

/// The commands stand side by side, but for these.
const COMMANDS: &str = "toolchain_text report extract diff explain support launcher";

/// The first name after each `prefix` in the code under `folder`, with the file that has it.
fn uses(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let path = Regex::new(&format!(r"{prefix}(\{{[^;]*\}};|\w+)")).unwrap();
    let nested = Regex::new(r"::(\{[^}]*\}|\w+)").unwrap();
    let mut found = Vec::new();
    let files = WalkDir::new(folder).into_iter().chain(WalkDir::new(folder.with_extension("rs")));
    for file in files.flatten().filter(|file| file.path().extension().is_some_and(|e| e == "rs")) {
        let text = fs::read_to_string(file.path()).unwrap();
        let code: String =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for names in path.captures_iter(&code) {
            let names = nested.replace_all(&names[1], "");
            let names = names.split(|c: char| !c.is_alphanumeric() && c != '_');
            let names = names.filter(|name| !name.is_empty());
            found.extend(names.map(|name| (name.to_owned(), file.path().display().to_string())));
        }
    }
    found
}

fn assert_layered(folder: &Path, prefix: &str, layers: &str) {
    let layers: Vec<_> = layers.split(' ').collect();
    let mut seen = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path().with_extension("");
        let module = path.file_name().unwrap().to_str().unwrap();
        if ["lib", "main", "mod"].contains(&module) {
            continue;
        }
        let rank = layers.iter().position(|layer| *layer == module);
        let rank = rank.unwrap_or_else(|| panic!("give `{module}` a place among the layers"));
        for (used, file) in uses(&path, prefix) {
            // A name re-exported by the crate's root would hide the module that it comes from.
            assert!(layers[..=rank].contains(&&*used), "{file} may not use {prefix}{used}");
            seen += 1;
        }
    }
    assert!(seen > 0, "nothing in {} uses {prefix}", folder.display());
}

#[test]
fn no_module_uses_one_above_it() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for (name, layers) in LAYERS {
        assert_layered(&crates.join(name).join("src"), r"\bcrate::", layers);
    }
    assert_layered(&crates.join("ldscope/src/commands"), "crate::commands::", COMMANDS);
}

#[test]
fn the_architecture_page_lists_the_layers_in_order() {
    let page = fs::read_to_string(crate::support::testdata("../docs/architecture.md")).unwrap();
    let rows: Vec<_> =
        page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    for (name, layers) in LAYERS {
        assert!(rows.join(" ").contains(layers), "the modules of {name}");
    }
}
