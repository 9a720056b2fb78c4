//! Finds a message in a line of a log, and takes the names and numbers out of it.

/// What a message says of its subject.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Fields {
    /// The kernel, variable, symbol or file.
    pub(crate) name: Option<String>,
    /// The `N` of IREE's `exports[N]`.
    pub(crate) ordinal: Option<u64>,
    pub(crate) bytes: Option<u64>,
    pub(crate) limit: Option<u64>,
    /// The size of a block, all its dimensions multiplied.
    pub(crate) work_items: Option<u64>,
    /// A code object version, or the release of LLVM that wrote a file.
    pub(crate) version: Option<u32>,
    /// The second file of a conflict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other_name: Option<String>,
    /// That file's code object version, or the release of LLVM that reads the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other_version: Option<u32>,
}

/// Matches a lower-case template with [`Fields`] in braces, and `{*}` for text of no interest.
///
/// `folded` is `line` in ASCII lower case. A name ends where the template's next words begin, or
/// with the line.
pub(super) fn find(template: &str, line: &str, folded: &str) -> Option<Fields> {
    let (opening, rest_of_template) = template.split_once('{').unwrap_or((template, ""));
    // Nearly every line ends here, and this is much cheaper than setting up a search for a place.
    if !folded.contains(opening) {
        return None;
    }
    // Few lines repeat an opening, and trying every repeat would take quadratic time.
    let starts = folded.match_indices(opening).take(crate::limits::LOG_TRIES);
    starts
        .map(|(start, _)| start + opening.len())
        .find_map(|at| read(rest_of_template, line, folded, at))
}

fn read(rest_of_template: &str, line: &str, folded: &str, mut at: usize) -> Option<Fields> {
    let mut fields = Fields::default();
    for (field, words) in rest_of_template.split('{').filter_map(|part| part.split_once('}')) {
        let rest = &folded[at..];
        let length = match field {
            "name" | "other_name" | "*" if words.is_empty() => rest.len(),
            "name" | "other_name" | "*" => rest.find(words)?,
            _ => rest.bytes().take_while(u8::is_ascii_digit).count(),
        };
        let value = &line[at..at + length];
        match field {
            "name" => fields.name = Some(value.to_owned()),
            "*" => {}
            "work_items" => {
                let so_far = fields.work_items.unwrap_or(1);
                fields.work_items = Some(so_far.checked_mul(value.parse().ok()?)?);
            }
            "version" => fields.version = Some(value.parse().ok()?),
            "other_version" => fields.other_version = Some(value.parse().ok()?),
            // A module flag is a hundred times the version.
            "flag" => fields.version = Some(value.parse::<u32>().ok()? / 100),
            "other_flag" => fields.other_version = Some(value.parse::<u32>().ok()? / 100),
            "other_name" => fields.other_name = Some(value.to_owned()),
            "ordinal" => fields.ordinal = Some(value.parse().ok()?),
            "bytes" => fields.bytes = Some(value.parse().ok()?),
            _ => fields.limit = Some(value.parse().ok()?),
        }
        at += length + rest[length..].starts_with(words).then_some(words.len())?;
    }
    Some(fields)
}
