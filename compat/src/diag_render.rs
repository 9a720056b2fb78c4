//! Every public item of `diag-render` at 101ec00.

use ::diag_render::*;

use crate::checks::*;

const _: () = {
    implements!(Cell: Clone + Debug + Eq + From<&'static str> + From<String> + From<u64> + PartialEq + Threads + Unwinds);
    fn span(start: u64, length: u64) -> Cell { Cell::span(start, length) }
    fn tone(it: Cell, tone: Tone) -> Cell { Cell::tone(it, tone) }
};

const _: () = {
    implements!(Column: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn left(header: impl Into<String>) -> Column { Column::left(header) }
    fn right(header: impl Into<String>) -> Column { Column::right(header) }
    fn bar(header: impl Into<String>, total: u64, limit: Option<u64>) -> Column { Column::bar(header, total, limit) }
    fn optional(it: Column) -> Column { Column::optional(it) }
    fn flexible(it: Column) -> Column { Column::flexible(it) }
};

const _: () = {
    implements!(Diagnostic: Clone + Debug + Eq + PartialEq + Threads + Unwinds + serde::Serialize);
    fn public_fields(it: Diagnostic) {
        let _: String = it.code;
        let _: Severity = it.severity;
        let _: String = it.message;
        let _: Vec<String> = it.inputs;
        let _: Vec<String> = it.targets;
        let _: Vec<String> = it.kernels;
        let _: Vec<String> = it.variables;
        let _: Option<Location> = it.location;
        let _: Option<String> = it.toolchain_message;
        let _: String = it.label;
        let _: Option<String> = it.anchor;
        let _: Vec<Related> = it.related;
        let _: Vec<Table> = it.tables;
        let _: Vec<Flow> = it.flows;
        let _: Vec<String> = it.notes;
        let _: Vec<String> = it.helps;
    }
    fn new(code: impl Into<String>, severity: Severity, message: impl Into<String>) -> Diagnostic { Diagnostic::new(code, severity, message) }
    fn at(it: Diagnostic, location: impl Into<Option<Location>>, label: impl Into<String>) -> Diagnostic { Diagnostic::at(it, location, label) }
    fn anchor(it: Diagnostic, file: impl Into<String>) -> Diagnostic { Diagnostic::anchor(it, file) }
    fn snippet(it: Diagnostic, location: impl Into<Option<Location>>, label: impl Into<String>) -> Diagnostic { Diagnostic::snippet(it, location, label) }
    fn related(it: Diagnostic, location: impl Into<Option<Location>>, label: impl Into<String>) -> Diagnostic { Diagnostic::related(it, location, label) }
    fn table(it: Diagnostic, table: Table) -> Diagnostic { Diagnostic::table(it, table) }
    fn flow(it: Diagnostic, flow: Flow) -> Diagnostic { Diagnostic::flow(it, flow) }
    fn note(it: Diagnostic, note: impl Into<String>) -> Diagnostic { Diagnostic::note(it, note) }
    fn help(it: Diagnostic, help: impl Into<String>) -> Diagnostic { Diagnostic::help(it, help) }
    fn toolchain_message(it: Diagnostic, message: impl Into<String>) -> Diagnostic { Diagnostic::toolchain_message(it, message) }
    fn inputs(it: Diagnostic, names: impl IntoIterator<Item = impl Into<String>>) -> Diagnostic { Diagnostic::inputs(it, names) }
    fn targets(it: Diagnostic, names: impl IntoIterator<Item = impl Into<String>>) -> Diagnostic { Diagnostic::targets(it, names) }
    fn kernels(it: Diagnostic, symbols: impl IntoIterator<Item = impl Into<String>>) -> Diagnostic { Diagnostic::kernels(it, symbols) }
    fn variables(it: Diagnostic, symbols: impl IntoIterator<Item = impl Into<String>>) -> Diagnostic { Diagnostic::variables(it, symbols) }
};

const _: () = {
    implements!(Flow: Clone + Debug + Eq + PartialEq + Threads + Unwinds + serde::Serialize);
    fn public_fields(it: Flow) {
        let _: String = it.title;
        let _: Vec<Step> = it.steps;
        let _: bool = it.quiet;
    }
    fn new(title: impl Into<String>) -> Flow { Flow::new(title) }
    fn step(it: Flow, text: impl Into<String>, location: impl Into<Option<Location>>) -> Flow { Flow::step(it, text, location) }
    fn quiet(it: Flow) -> Flow { Flow::quiet(it) }
};

const _: () = {
    implements!(Human<'static>: Unpin);
    fn new<'a>(terminal: Terminal, lookup: impl FnMut(&str) -> Option<Vec<u8>> + 'a) -> Human<'a> { Human::new(terminal, lookup) }
    fn write<'a>(it: &mut Human<'a>, out: &mut impl std::io::Write, diagnostic: &Diagnostic) -> std::io::Result<()> { Human::write(it, out, diagnostic) }
};

const _: () = {
    implements!(Location: Clone + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + serde::Serialize);
    fn public_fields(it: Location) {
        let _: String = it.file;
        let _: Option<u32> = it.line;
        let _: Option<u32> = it.column;
        let _: Option<String> = it.word;
    }
    fn new(file: impl Into<String>, line: u32, column: u32) -> Location { Location::new(file, line, column) }
    fn word(it: Location, word: impl Into<String>) -> Location { Location::word(it, word) }
};

const _: () = {
    implements!(Related: Clone + Debug + Eq + PartialEq + Threads + Unwinds + serde::Serialize);
    fn public_fields(it: Related) {
        let _: Location = it.location;
        let _: String = it.label;
        let _: bool = it.snippet;
    }
};

const _: () = {
    implements!(Row: Clone + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Row { Row::new(cells) }
    fn cell(it: Row, cell: impl Into<Cell>) -> Row { Row::cell(it, cell) }
    fn tone(it: Row, tone: Tone) -> Row { Row::tone(it, tone) }
};

const _: () = {
    implements!(SarifRule: Clone + Debug + Threads + Unwinds);
    fn new(code: impl Into<String>, level: Severity, summary: impl Into<String>, explanation: impl Into<String>) -> SarifRule { SarifRule::new(code, level, summary, explanation) }
};

const _: () = {
    implements!(SarifTool: Clone + Debug + Threads + Unwinds);
    fn new(name: impl Into<String>, version: impl Into<String>, rules: impl IntoIterator<Item = SarifRule>) -> SarifTool { SarifTool::new(name, version, rules) }
};

const _: () = {
    implements!(Severity: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + serde::Serialize);
    fn each_variant(it: Severity) -> Severity {
        match it {
            Severity::Note => Severity::Note,
            Severity::Warning => Severity::Warning,
            Severity::Error => Severity::Error,
        }
    }
};

const _: () = {
    implements!(Step: Clone + Debug + Eq + PartialEq + Threads + Unwinds + serde::Serialize);
    fn public_fields(it: Step) {
        let _: String = it.text;
        let _: Option<Location> = it.location;
    }
};

const _: () = {
    implements!(Table: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn new(columns: impl IntoIterator<Item = Column>) -> Table { Table::new(columns) }
    fn push(it: &mut Table, row: Row) { Table::push(it, row) }
    fn write(it: &Table, out: &mut impl std::io::Write, terminal: Terminal) -> std::io::Result<()> { Table::write(it, out, terminal) }
    fn is_empty(it: &Table) -> bool { Table::is_empty(it) }
};

const _: () = {
    implements!(Terminal: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Terminal) {
        let _: bool = it.color;
        let _: Option<usize> = it.width;
        let _: bool = it.unicode;
    }
    fn color(it: Terminal, color: bool) -> Terminal { Terminal::color(it, color) }
    fn width(it: Terminal, width: impl Into<Option<usize>>) -> Terminal { Terminal::width(it, width) }
    fn unicode(it: Terminal, unicode: bool) -> Terminal { Terminal::unicode(it, unicode) }
    fn write_line(it: &Terminal, out: &mut impl std::io::Write, tone: Tone, text: &str) -> std::io::Result<()> { Terminal::write_line(it, out, tone, text) }
};

const _: () = {
    implements!(Tone: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Tone) -> Tone {
        match it {
            Tone::Plain => Tone::Plain,
            Tone::Dim => Tone::Dim,
            Tone::Strong => Tone::Strong,
            Tone::Good => Tone::Good,
            Tone::Warning => Tone::Warning,
            Tone::Alert => Tone::Alert,
            _ => it,
        }
    }
};

const _: () = {
    fn escape(text: &str) -> std::borrow::Cow<'_, str> { ::diag_render::escape(text) }
};

const _: () = {
    fn demangle(symbol: &[u8]) -> String { ::diag_render::names::demangle(symbol) }
};

const _: () = {
    fn function(symbol: &[u8]) -> String { ::diag_render::names::function(symbol) }
};

const _: () = {
    fn qualified_variable(symbol: &[u8]) -> String { ::diag_render::names::qualified_variable(symbol) }
};

const _: () = {
    fn shorten(name: &str, max: usize) -> String { ::diag_render::names::shorten(name, max) }
};

const _: () = {
    fn symbol_text(symbol: &[u8]) -> String { ::diag_render::names::symbol_text(symbol) }
};

const _: () = {
    fn variable(symbol: &[u8]) -> String { ::diag_render::names::variable(symbol) }
};

const _: () = {
    fn count(number: impl std::convert::TryInto<u64>, noun: &str) -> String { ::diag_render::words::count(number, noun) }
};

const _: () = {
    fn list(items: impl IntoIterator<Item = impl AsRef<str>>, shown: usize) -> String { ::diag_render::words::list(items, shown) }
};

const _: () = {
    fn thousands(number: u64) -> String { ::diag_render::words::thousands(number) }
};

const _: () = {
    fn write_json(out: &mut impl std::io::Write, document: &impl serde::Serialize) -> std::io::Result<()> { ::diag_render::write_json(out, document) }
};

const _: () = {
    fn write_sarif(out: &mut impl std::io::Write, tool: &SarifTool, diagnostics: &[Diagnostic]) -> std::io::Result<()> { ::diag_render::write_sarif(out, tool, diagnostics) }
};

const _: () = {
    fn write_short(out: &mut impl std::io::Write, diagnostic: &Diagnostic) -> std::io::Result<()> { ::diag_render::write_short(out, diagnostic) }
};
