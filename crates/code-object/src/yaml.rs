//! YAML as a stream of values with their paths, so that no tree is built.

use std::borrow::Cow;

use saphyr_parser::{Event, Marker, Parser};

use crate::limits::MAX_YAML_DEPTH;

/// The step in a path that stands for any item of a sequence.
const ITEM: &str = "-";

/// The longest path that is reported.
const PATH_STEPS: usize = 6;

/// What is found at a path.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    MappingStart,
    MappingEnd,
    Scalar(&'a str),
}

enum Level<'a> {
    Sequence,
    /// Holds the key whose value is being read.
    Mapping(Option<Cow<'a, str>>),
}

/// Calls `visit` with each node and the keys that lead to it, `-` standing for a sequence item.
/// An error, the parser's or the visitor's, comes back with its place.
pub(crate) fn walk(
    text: &str,
    mut visit: impl FnMut(&[&str], Node) -> Result<(), String>,
) -> Result<(), (Marker, String)> {
    let mut levels = Vec::new();
    for event in Parser::new_from_str(text.trim_end_matches('\0')) {
        let (event, span) = event.map_err(|error| (*error.marker(), error.info().to_owned()))?;
        step(&mut levels, event, &mut visit).map_err(|cause| (span.start, cause))?;
    }
    Ok(())
}

fn step<'a>(
    levels: &mut Vec<Level<'a>>,
    event: Event<'a>,
    visit: &mut impl FnMut(&[&str], Node) -> Result<(), String>,
) -> Result<(), String> {
    let mut report = |levels: &[Level], node: Node| {
        if levels.len() > PATH_STEPS {
            return Ok(());
        }
        let mut path = [ITEM; PATH_STEPS];
        for (step, level) in path.iter_mut().zip(levels) {
            if let Level::Mapping(key) = level {
                *step = key.as_deref().ok_or("a key is not a plain name")?;
            }
        }
        visit(&path[..levels.len()], node)
    };
    match event {
        // No compiler writes aliases, and Intel's driver does not read them.
        Event::Alias(_) => return Err("aliases are not allowed".into()),
        Event::MappingStart(..) | Event::SequenceStart(..) if levels.len() == MAX_YAML_DEPTH => {
            return Err(format!("nested more than {MAX_YAML_DEPTH} deep"));
        }
        Event::MappingStart(..) => {
            report(levels, Node::MappingStart)?;
            levels.push(Level::Mapping(None));
            return Ok(());
        }
        Event::SequenceStart(..) => {
            levels.push(Level::Sequence);
            return Ok(());
        }
        Event::Scalar(text, ..) => {
            if let Some(Level::Mapping(key @ None)) = levels.last_mut() {
                *key = Some(text);
                return Ok(());
            }
            report(levels, Node::Scalar(&text))?;
        }
        Event::MappingEnd => {
            levels.pop();
            report(levels, Node::MappingEnd)?;
        }
        Event::SequenceEnd => drop(levels.pop()),
        _ => return Ok(()),
    }
    // A value has ended, so a key comes next.
    if let Some(Level::Mapping(key)) = levels.last_mut() {
        *key = None;
    }
    Ok(())
}
