//! File paths as URIs. Windows paths are recognised on any host, since debug info travels.

/// A `file:` URI for an absolute path, and a relative reference for any other.
pub(super) fn from_path(path: &str) -> String {
    let is_share = path.starts_with(r"\\");
    let path = path.replace('\\', "/");
    let path = match path.strip_prefix("//?/") {
        Some(verbatim) => verbatim.strip_prefix("UNC/").unwrap_or(verbatim),
        None => &path,
    };
    match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("file:///{}/{}", &path[..2], segments(&path[2..]))
        }
        _ if is_share => format!("file://{}", segments(path)),
        [b'/', ..] => format!("file:///{}", segments(path)),
        _ => segments(path),
    }
}

fn segments(path: &str) -> String {
    let named = path.split('/').filter(|segment| !matches!(*segment, "" | "."));
    let encoded = named.map(|segment| percent_encoding::utf8_percent_encode(segment, RESERVED));
    encoded.map(|segment| segment.to_string()).collect::<Vec<_>>().join("/")
}

/// All but the unreserved characters of RFC 3986.
const RESERVED: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
