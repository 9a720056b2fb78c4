//! What a diagnostic says, apart from how it is printed.

use std::fmt;

use serde::Serialize;

use crate::Table;

/// How much a finding matters. Errors compare greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Probably wrong.
    Warning,
    /// Wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// How sure a finding is, given the evidence that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// A later step, or an input that was not seen, may prove the finding wrong.
    Likely,
    /// The evidence leaves no doubt.
    Certain,
}

/// A place in a file. It displays as `file:line:column`, without the parts that are unknown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The path that every format prints, and that the source lookup is asked for.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u32>,
    /// The column, in bytes from 1, as compilers count it.
    pub column: Option<u32>,
    /// What to underline on the line when the column is unknown.
    #[serde(skip)]
    pub word: Option<String>,
}

impl Location {
    /// A place in `file`. As in debug info, a `line` or `column` of 0 is unknown.
    pub fn new(file: impl Into<String>, line: u32, column: u32) -> Self {
        let line = (line > 0).then_some(line);
        let column = (line.is_some() && column > 0).then_some(column);
        Self { file: file.into(), line, column, word: None }
    }

    /// Names what to underline when the column is unknown, such as the variable declared there.
    pub fn word(self, word: impl Into<String>) -> Self {
        Self { word: Some(word.into()), ..self }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        [self.line, self.column].into_iter().map_while(|n| n).try_for_each(|n| write!(f, ":{n}"))
    }
}

/// Another place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Related {
    /// The place.
    pub location: Location,
    /// What is at the place. Editors show the label as a separate note, so it must read well alone.
    pub label: String,
    /// Whether the human format shows the place. If not, it is only a note for editors.
    #[serde(skip)]
    pub snippet: bool,
}

/// One step of a [`Flow`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What the step is, such as a function's name.
    pub text: String,
    /// Where the step happens.
    pub location: Option<Location>,
}

/// A titled sequence of steps, such as a call path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Flow {
    /// What the steps lead to.
    pub title: String,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Whether the human format leaves the flow out.
    #[serde(skip)]
    pub quiet: bool,
}

impl Flow {
    /// A flow with no steps yet. People see it as `title: first → second`.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), steps: Vec::new(), quiet: false }
    }

    /// Adds a step.
    pub fn step(mut self, text: impl Into<String>, location: impl Into<Option<Location>>) -> Self {
        self.steps.push(Step { text: text.into(), location: location.into() });
        self
    }

    /// Keeps the flow out of the human format, for when a table already shows it.
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }
}

/// One finding. It serialises as an entry of a JSON report; see [`write_json`](crate::write_json).
///
/// In prose, put names between backticks: they are emphasised and never wrapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The stable code of the rule.
    pub code: String,
    /// How much the finding matters.
    pub severity: Severity,
    /// How sure the finding is; [`Certainty::Likely`] unless the rule says otherwise.
    pub certainty: Certainty,
    /// What is wrong, in one sentence.
    pub message: String,
    /// The names of the inputs concerned.
    pub inputs: Vec<String>,
    /// The targets concerned.
    pub targets: Vec<String>,
    /// The mangled symbols of the kernels concerned.
    pub kernels: Vec<String>,
    /// The mangled symbols of the variables concerned.
    pub variables: Vec<String>,
    /// The primary place in the source.
    pub location: Option<Location>,
    /// What the toolchain itself prints for this fault.
    pub toolchain_message: Option<String>,
    /// What is at the primary place; may be empty.
    #[serde(skip)]
    pub label: String,
    /// The file on disk that editors and SARIF point at when there is no location.
    #[serde(skip)]
    pub anchor: Option<String>,
    /// Further places.
    pub related: Vec<Related>,
    /// What a table shows and debug info gives no place for. Editors get these as notes.
    #[serde(skip)]
    pub unplaced: Vec<String>,
    /// Tables, for people only.
    #[serde(skip)]
    pub tables: Vec<Table>,
    /// Call paths and the like.
    pub flows: Vec<Flow>,
    /// Further facts.
    pub notes: Vec<String>,
    /// What to change.
    #[serde(rename = "help")]
    pub helps: Vec<String>,
}

impl Diagnostic {
    /// A diagnostic with nothing but its headline.
    pub fn new(code: impl Into<String>, severity: Severity, message: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            severity,
            certainty: Certainty::Likely,
            message: message.into(),
            inputs: Vec::new(),
            targets: Vec::new(),
            kernels: Vec::new(),
            variables: Vec::new(),
            location: None,
            toolchain_message: None,
            label: String::new(),
            anchor: None,
            related: Vec::new(),
            unplaced: Vec::new(),
            tables: Vec::new(),
            flows: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }
    }

    /// Marks the finding as beyond doubt.
    pub fn certain(self) -> Self {
        self.certain_if(true)
    }

    /// Marks the finding as certain if its evidence is final, and as likely if not.
    pub fn certain_if(self, is_final: bool) -> Self {
        Self { certainty: if is_final { Certainty::Certain } else { Certainty::Likely }, ..self }
    }

    /// Sets the primary place, if there is one, and its label.
    pub fn at(self, location: impl Into<Option<Location>>, label: impl Into<String>) -> Self {
        Self { location: location.into(), label: label.into(), ..self }
    }

    /// Sets the file to point at when there is no location. It defaults to the first input.
    pub fn anchor(self, file: impl Into<String>) -> Self {
        Self { anchor: Some(file.into()), ..self }
    }

    /// Adds a related place, if there is one, that people see with its source line.
    pub fn snippet(self, location: impl Into<Option<Location>>, label: impl Into<String>) -> Self {
        self.relate(location.into(), label.into(), true)
    }

    /// Adds a related place, if there is one, as a clickable note that the human format omits.
    pub fn related(self, location: impl Into<Option<Location>>, label: impl Into<String>) -> Self {
        self.relate(location.into(), label.into(), false)
    }

    fn relate(mut self, location: Option<Location>, label: String, snippet: bool) -> Self {
        self.related.extend(location.map(|location| Related { location, label, snippet }));
        self
    }

    /// Adds a table.
    pub fn table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Adds a flow.
    pub fn flow(mut self, flow: Flow) -> Self {
        self.flows.push(flow);
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds a piece of advice.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.helps.push(help.into());
        self
    }

    /// Sets what the toolchain itself prints.
    pub fn toolchain_message(self, message: impl Into<String>) -> Self {
        Self { toolchain_message: Some(message.into()), ..self }
    }

    /// Adds to the inputs concerned.
    pub fn inputs(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.inputs.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds to the targets concerned.
    pub fn targets(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.targets.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds to the kernels concerned.
    pub fn kernels(mut self, symbols: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.kernels.extend(symbols.into_iter().map(Into::into));
        self
    }

    /// Adds to the variables concerned.
    pub fn variables(mut self, symbols: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.variables.extend(symbols.into_iter().map(Into::into));
        self
    }

    /// The place for formats that need one: the location, else the anchor, else the first input.
    pub(crate) fn place(&self) -> Option<Location> {
        let file = || self.anchor.as_ref().or(self.inputs.first());
        self.location.clone().or_else(|| Some(Location::new(file()?, 0, 0)))
    }
}
