//! Tables, and the words that go in them.

use diag_render::{Cell, Column, Row, Table, Terminal, words};

use crate::{layout, written};

fn show(table: &Table, width: impl Into<Option<usize>>) -> String {
    written(|out| table.write(out, Terminal::default().width(width)))
}

fn bar(total: u64, limit: Option<u64>, start: u64, length: u64) -> String {
    let mut table = Table::new([Column::bar("", total, limit)]);
    table.push(Row::new([Cell::span(start, length)]));
    show(&table, 16).trim_end().to_owned()
}

#[test]
fn cells_align_by_display_width_and_empty_columns_go() {
    let mut table = Table::new([Column::left("name"), Column::left("unused"), Column::right("n")]);
    assert_eq!(show(&table, None), "");
    table.push(Row::new(["共有共", ""]).cell(1_024));
    table.push(Row::new(["a\n", "", "7", "extra"]));
    table.push(Row::new(["short"]));
    assert_eq!(show(&table, None), "name        n\n共有共  1,024\na\\n         7\nshort\n");
}

#[test]
fn the_bar_shrinks_then_goes_before_text_is_hard_to_read() {
    for width in 39..120 {
        let text = show(&layout(), width);
        assert!(text.lines().all(|line| line.chars().count() <= width), "{text}");
        assert_eq!(text.contains('█'), width >= 61, "{text}");
        assert_eq!(text.contains('…'), width < 48 || width == 61, "{text}");
    }
}

#[test]
fn flexible_cells_are_shortened_as_names() {
    let mut table = Table::new([Column::left("").flexible(), Column::right("")]);
    table.push(Row::new(["sort<256u, float, double>(float*, int)"]).cell(1));
    assert_eq!(show(&table, 22), "sort<256u, …>(…)     1\n");
}

#[test]
fn bars_are_drawn_in_eighths() {
    assert_eq!(bar(128, None, 0, 19), "██▍");
    assert_eq!(bar(128, None, 20, 14), "  ▐█▎");
    assert_eq!(bar(1 << 20, None, 0, 1), "▏");
    assert_eq!(bar(128, None, 64, 0), "");
}

#[test]
fn the_limit_is_marked() {
    assert_eq!(bar(150, Some(100), 80, 40), "        ██┊██");
    assert_eq!(bar(50, Some(150), 0, 50), "█████          ┊");
    assert_eq!(bar(65_537, Some(65_536), 0, 65_537), "██████████████┊█");
}

#[test]
fn extreme_bars_stay_in_their_column() {
    let values = [0, 1, 9, u64::MAX - 1, u64::MAX];
    let pairs = || values.into_iter().flat_map(|a| values.map(|b| (a, b)));
    for ((total, limit), (start, length)) in pairs().flat_map(|a| pairs().map(move |b| (a, b))) {
        for limit in [None, Some(limit)] {
            assert!(bar(total, limit, start, length).chars().count() <= 16);
        }
    }
}

#[test]
fn numbers_and_lists_read_well() {
    assert_eq!(
        [0, 999, 1_000, 1_234_567].map(words::thousands),
        ["0", "999", "1,000", "1,234,567"]
    );
    assert_eq!(
        [0, 1, 1_200].map(|n| words::count(n, "byte")),
        ["0 bytes", "1 byte", "1,200 bytes"]
    );
    assert_eq!(
        ["library", "array", "alias"].map(|noun| words::count(2, noun)),
        ["2 libraries", "2 arrays", "2 aliases"]
    );
    let lists =
        [0, 1, 2, 3, 200].map(|length| words::list(["a", "b", "c"].iter().cycle().take(length), 3));
    assert_eq!(lists, ["", "a", "a and b", "a, b and c", "a, b, c and 197 more"]);
}
