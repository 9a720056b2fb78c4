//! `init`, `completions` and `man`.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::{folder_with, json, run, testdata};

const FILES: [(&str, &str); 3] = [
    ("cmake", "cmake/ldscope.cmake"),
    ("vscode", ".vscode/tasks.json"),
    ("github", ".github/ldscope-matcher.json"),
];

#[test]
fn init_writes_what_it_would_print_and_says_the_next_step() {
    for (tool, path) in FILES {
        let folder = tempdir().unwrap();
        let printed = run(folder.path(), &format!("init {tool} --print"));
        assert_eq!((printed.status, folder.path().read_dir().unwrap().count()), (0, 0));

        let written = run(folder.path(), &format!("init {tool}"));
        assert_eq!(written.status, 0);
        assert!(written.stdout.starts_with(&format!("wrote {path}\nnext, ")), "{written:#?}");
        assert_eq!(fs::read_to_string(folder.path().join(path)).unwrap(), printed.stdout);
    }
}

#[test]
fn the_same_file_is_fine_with_either_line_ending() {
    for ending in ["\n", "\r\n"] {
        let contents = run(Path::new("."), "init cmake --print").stdout.replace('\n', ending);
        let folder = folder_with(&[("cmake/ldscope.cmake", &contents)]);
        let again = run(folder.path(), "init cmake");
        assert_eq!(again.status, 0);
        assert!(again.stdout.contains("is up to date"), "{again:#?}");
        assert_eq!(
            fs::read_to_string(folder.path().join("cmake/ldscope.cmake")).unwrap(),
            contents
        );
    }
}

#[test]
fn another_file_is_left_alone() {
    for (tool, path) in FILES {
        for contents in ["", "mine"] {
            let folder = folder_with(&[(path, contents)]);
            let refused = run(folder.path(), &format!("init {tool}"));
            assert_eq!(refused.status, 2);
            assert!(refused.stderr.contains(&format!("`ldscope init {tool} --print`")));
            assert_eq!(fs::read_to_string(folder.path().join(path)).unwrap(), contents);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_not_followed() {
    let folder = folder_with(&[(".vscode/settings.json", "{}")]);
    let link = folder.path().join(".vscode/tasks.json");
    std::os::unix::fs::symlink("elsewhere.json", &link).unwrap();
    let refused = run(folder.path(), "init vscode");
    assert_eq!(refused.status, 2);
    assert!(refused.stderr.contains("already exists"), "{refused:#?}");
    assert!(link.is_symlink() && !link.exists());
}

#[test]
fn a_file_in_the_folders_place_is_named() {
    let refused = run(folder_with(&[("cmake", "mine")]).path(), "init cmake");
    assert_eq!(refused.status, 2);
    assert_eq!(refused.stderr, "error: cannot write cmake/ldscope.cmake: cmake is not a folder\n");
}

#[test]
fn allowing_no_gpu_code_does_not_hide_damage() {
    let read = |path| fs::read(testdata(path)).unwrap();
    let cut = read("demo/image.bc")[..1000].to_vec();
    let folder = folder_with(&[("host.o", read("links/host.o")), ("cut.bc", cut)]);
    assert_eq!(json(folder.path(), "check host.o").codes(), ["error[unreadable-input]"]);
    let allowed = run(folder.path(), "check --allow-no-gpu-code --quiet host.o");
    assert_eq!((allowed.status, allowed.stdout.as_str()), (0, ""));
    for input in ["cut.bc", "missing.o"] {
        assert_eq!(run(folder.path(), &format!("check --allow-no-gpu-code {input}")).status, 2);
    }
}

#[test]
fn every_shell_completes_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(Path::new("."), &format!("completions {shell}"));
        assert_eq!(script.status, 0);
        for word in ["report", "init", "dynamic-lds"] {
            assert!(script.stdout.contains(word), "{shell} lacks {word}");
        }
    }
    assert_eq!(run(Path::new("."), "completions csh").status, 2);
}

#[test]
fn the_man_page_has_every_command_and_flag_of_the_help() {
    let here = Path::new(".");
    let page = run(here, "man").stdout.replace(r"\-", "-");
    assert!(page.contains("\n.TH ldscope 1") && page.contains("Exit status"), "{page}");
    let help = run(here, "-h").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"check"), "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert!(page.contains(&format!("\n.SS {command}\n")), "no {command}");
        let help = run(here, &format!("help {command}")).stdout;
        for word in help.split([' ', '\n', '[', '=']).filter(|word| word.starts_with("--")) {
            let flag = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            assert!(page.contains(flag), "no {flag} of {command}");
        }
    }
}
