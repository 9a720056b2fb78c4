//! The docs say what the program does.

use std::fs;

use ldscope::Rule;

use crate::support::{run, testdata};

fn rule_page() -> String {
    let mut page = String::from(
        "# Rules\n\n<!-- Written by `cargo xtask docs` from the files beside each rule. -->\n\n\
         `ldscope explain CODE` prints the same text. `-A`, `-W` and `-D CODE` change a rule's level.\n\n\
         | code | level | finds |\n|---|---|---|\n",
    );
    for rule in Rule::built_in() {
        let (code, summary) = (rule.code(), rule.explanation().lines().next().unwrap());
        page += &format!("| [`{code}`](#{code}) | {} | {summary} |\n", rule.severity());
    }
    for rule in Rule::built_in() {
        page += &format!("\n## {}\n\n{}", rule.code(), rule.explanation());
    }
    page
}

#[test]
fn the_rule_page_is_current() {
    let path = testdata("../docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, rule_page()).unwrap();
    }
    let page = fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(page == rule_page().replace('\r', ""), "run `cargo xtask docs`");
}

#[test]
fn explain_prints_each_rule_s_text() {
    for rule in Rule::built_in() {
        let explained = run(&testdata(""), &format!("explain {}", rule.code().to_uppercase()));
        assert_eq!(explained.status, 0);
        for line in rule.explanation().lines().filter(|line| !line.starts_with("```")) {
            assert!(explained.stdout.contains(line.trim_start_matches("### ")), "{line}");
        }
    }
}

#[test]
fn a_misspelt_code_gets_the_nearest() {
    for line in ["explain lds-overlimit", "check demo -A lds-overlimit"] {
        let refused = run(&testdata(""), line);
        assert_eq!(refused.status, 2);
        assert!(refused.stderr.contains("did you mean `lds-over-limit`"), "{refused:?}");
    }
}
