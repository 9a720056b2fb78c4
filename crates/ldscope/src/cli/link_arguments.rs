//! Tells our flags from lld's, so that a linker command can be pasted as it is.

use std::ffi::OsString;

use clap::CommandFactory;

use super::Cli;

/// Rewrites `link ARG...` and `report --link ARG...` as `... OURS -- THEIRS`. Any other command
/// is left as it is.
pub(super) fn set_apart(arguments: Vec<OsString>) -> Vec<OsString> {
    let is_report_link = || arguments.iter().any(|argument| argument == "--link");
    if !arguments.iter().any(|argument| argument == "link") && !is_report_link() {
        return arguments;
    }
    let cli = Cli::command();
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mut subcommand = None;
    let mut rest = arguments.iter().peekable();
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        let flags = cli
            .get_arguments()
            .chain(subcommand.into_iter().flat_map(clap::Command::get_arguments));
        let next = rest.peek().map(|next| next.to_string_lossy());
        match our_flag(flags, &text, next.as_deref()) {
            Some(value_follows) => ours.extend(
                [Some(argument), rest.next_if(|_| value_follows)].into_iter().flatten().cloned(),
            ),
            None if text == "--help" || text == "-h" && next.is_none() => {
                ours.push(argument.clone())
            }
            None if subcommand.is_none() => {
                if text != "link" && !(text == "report" && is_report_link()) {
                    return arguments;
                }
                subcommand = cli.find_subcommand(&*text);
                ours.insert(0, argument.clone());
            }
            None if text == "--" => theirs.extend(rest.by_ref().cloned()),
            None => theirs.push(argument.clone()),
        }
    }
    ours.into_iter().chain(["--".into()]).chain(theirs).collect()
}

/// If `text` is one of `flags`, whether its value is the next argument.
fn our_flag<'a>(
    mut flags: impl Iterator<Item = &'a clap::Arg>,
    text: &str,
    next: Option<&str>,
) -> Option<bool> {
    let (flag, attached) = if let Some(long) = text.strip_prefix("--") {
        let (name, value) =
            long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
        // lld has a `--format` too, with other values.
        if name == "format" && matches!(value.or(next), Some("binary" | "default" | "elf")) {
            return None;
        }
        (flags.find(|flag| flag.get_long() == Some(name))?, value.is_some())
    } else {
        let mut letters = text.strip_prefix('-')?.chars();
        let letter =
            letters.next().filter(|_| !text.starts_with("-Wl,") && !text.starts_with("-just"))?;
        (flags.find(|flag| flag.get_short() == Some(letter))?, letters.next().is_some())
    };
    Some(flag.get_action().takes_values() && !attached)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(line: &str) -> String {
        let words = set_apart(line.split(' ').map(OsString::from).collect());
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn our_flags_may_stand_anywhere() {
        assert_eq!(
            rewritten(
                "--jobs 1 link -shared a.o --format json -Alds-alias --format=elf -o x --quiet b.o"
            ),
            "link --jobs 1 --format json -Alds-alias --quiet -- -shared a.o --format=elf -o x b.o",
        );
        assert_eq!(
            rewritten("report a.o --link --kernel k -lm"),
            "report --link --kernel k -- a.o -lm"
        );
    }

    #[test]
    fn other_commands_are_left_alone() {
        assert_eq!(rewritten("check link --quiet"), "check link --quiet");
    }
}
