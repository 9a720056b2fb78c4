//! Text and bitcode of one module give one summary, source lines included.

use ir_summary::{Format, Reference};

use crate::{fixture, fixture_path, fixture_text, id, read};

const RELEASES: [u32; 5] = [14, 16, 19, 22, 23];

#[test]
fn printed_text_equals_its_bitcode() {
    let mut compared = 0;
    for release in RELEASES {
        for entry in fixture_path(&format!("llvm{release}")).read_dir().unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let Some(stem) = name.strip_suffix(".bc") else { continue };
            let [text, bitcode] =
                ["ll", "bc"].map(|form| fixture(&format!("llvm{release}/{stem}.{form}")));
            assert_eq!(ir_summary::detect(&text), Some(Format::Text));
            assert_eq!(read(text).difference(&read(bitcode)), None, "{stem} of {release}");
            compared += 1;
        }
    }
    assert_eq!(compared, 36);
}

#[test]
fn hand_written_text_equals_what_llvm_makes_of_it() {
    for (stem, releases) in [("instructions", &RELEASES[1..]), ("recent", &RELEASES[3..])] {
        let text = read(fixture(&format!("{stem}.ll")));
        for release in releases {
            let bitcode = read(fixture(&format!("llvm{release}/{stem}.bc")));
            assert_eq!(text.difference(&bitcode), None, "{stem} of {release}");
        }
    }
}

#[test]
fn a_difference_is_noticed() {
    let text = fixture_text("llvm22/tiles-O2-g.ll");
    let original = read(&text);
    for (from, to) in [("column: ", "column: 1"), ("[4 x [5 x", "[5 x [4 x"), ("gfx90a", "gfx908")]
    {
        assert!(original.difference(&read(text.replace(from, to))).is_some(), "{from}");
    }
}

#[test]
fn lines_and_types_are_those_of_the_source() {
    let source = fixture_text("tiles.hip");
    let line_of = |text| source.lines().position(|line| line.contains(text)).unwrap() as u32 + 1;
    for release in RELEASES {
        let module = read(fixture(&format!("llvm{release}/tiles-O2-g.ll")));
        assert_eq!(module.producer.as_ref().unwrap().llvm_major, Some(release));

        let cells = module.declaration(id(&module, "cells")).unwrap();
        assert_eq!(cells.type_name.unwrap(), "Cell<double>[4][5]");
        let place = cells.place.unwrap();
        assert!(place.file.ends_with(b"tiles.hip"));
        assert_eq!(place.line, line_of("cells[4][5]"));

        let call = Reference::Call(id(&module, "_Z5counti"));
        let [frame] = &module.frames(id(&module, "_Z6gatherPd"), call)[..] else { panic!() };
        assert_eq!(frame.place.as_ref().unwrap().line, line_of("count(1)"));
    }
}
