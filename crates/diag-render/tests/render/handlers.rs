//! Diagnostics through miette's own handlers.

use diag_render::Location;
use insta::assert_snapshot;
use miette::{GraphicalReportHandler, GraphicalTheme, JSONReportHandler, NarratableReportHandler};

use crate::human::sample_source;
use crate::{error, sample};

/// The output of the graphical, narratable and JSON handlers.
pub(crate) fn through_each_handler(diagnostic: &dyn miette::Diagnostic) -> [String; 3] {
    let [mut drawn, mut spoken, mut json] = <[String; 3]>::default();
    let graphical = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
    graphical.with_width(80).render_report(&mut drawn, diagnostic).unwrap();
    NarratableReportHandler::new().render_report(&mut spoken, diagnostic).unwrap();
    JSONReportHandler::new().render_report(&mut json, diagnostic).unwrap();
    [drawn, spoken, json]
}

#[test]
fn without_sources() {
    assert_snapshot!(through_each_handler(&sample()).join("\n"));
}

#[test]
fn with_sources() {
    assert_snapshot!(through_each_handler(&sample().with_sources(sample_source)).join("\n"));
}

#[test]
fn a_place_without_source_is_still_named() {
    for output in through_each_handler(&sample().with_sources(|_| None)) {
        assert!(output.contains("main.hip:2:17: reaches") && output.contains("scan.hip:12: "));
    }
}

#[test]
fn a_long_line_is_cut() {
    let diagnostic = error("m").at(Location::new("k.c", 1, 90_001), "far");
    let quoted = diagnostic.with_sources(|_| Some(b"x; ".repeat(60_000)));
    for output in through_each_handler(&quoted) {
        assert!(output.contains("far") && output.len() < 1_000, "{output}");
    }
}

#[test]
fn both_convert_to_reports_and_errors() {
    let diagnostic = error("a\nb");
    assert_eq!(miette::Report::new(diagnostic.with_sources(|_| None)).to_string(), r"a\nb");
    assert_eq!(miette::Report::new(diagnostic.clone()).code().unwrap().to_string(), "code");
    assert_eq!(Box::<dyn std::error::Error + Send + Sync>::from(diagnostic).to_string(), r"a\nb");
}
