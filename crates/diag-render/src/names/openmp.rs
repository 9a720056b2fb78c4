//! The kernels that OpenMP makes of target regions.

/// `target region in smooth, line 4` for `__omp_offloading_fe00_998685_smooth_l4`.
///
/// The two numbers identify the file. A line's later regions have a count after it.
pub(super) fn region(symbol: &str) -> Option<String> {
    let mut parts = symbol.strip_prefix("__omp_offloading_")?.splitn(3, '_');
    let is_file_id = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_hexdigit());
    parts.by_ref().take(2).all(is_file_id).then_some(())?;
    // The functions that are outlined from a region have its name and a suffix.
    let rest = parts.next()?;
    let suffix =
        ["..omp_par", "_omp_outlined", "_debug__"].iter().filter_map(|s| rest.find(s)).min();
    let (function, place) = rest[..suffix.unwrap_or(rest.len())].rsplit_once("_l")?;
    let (line, count) = place.split_once('_').unwrap_or((place, "0"));
    let (line, count): (u32, u32) = (line.parse().ok()?, count.parse().ok()?);
    let number = if count == 0 { String::new() } else { format!(" {}", u64::from(count) + 1) };
    Some(format!("target region{number} in {}, line {line}", enclosing(function)))
}

/// flang writes `name_` for an external procedure, and `_QMmodulePname` for one in a module.
fn enclosing(function: &str) -> String {
    match function.strip_prefix("_Q") {
        Some("Qmain") => "the main program".to_owned(),
        Some(scoped) => scoped.rsplit_once('P').map_or(function, |(_, name)| name).to_owned(),
        None if function.starts_with("_Z") => super::function(function.as_bytes()),
        None => function.strip_suffix('_').unwrap_or(function).to_owned(),
    }
}
