//! The rule for a path that untrusted data gives.

use std::path::{Path, PathBuf};

use crate::limits::PATH_CHARACTERS;

/// Why `path` is not a safe relative path, as the end of a sentence that begins "The path".
pub fn fault(path: &str) -> Option<&'static str> {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    Some(if path.is_empty() {
        "is empty"
    } else if path.chars().count() > PATH_CHARACTERS {
        "is longer than 1,024 characters"
    } else if path.starts_with('/') || has_drive {
        "is absolute"
    } else if path.contains('\\') {
        "has a backslash"
    } else if cfg!(windows) && path.contains(':') {
        // There it would name a drive, or a hidden stream of another file.
        "has a colon, which no file’s name can have on Windows"
    } else if path.chars().any(char::is_control) {
        "has a control character"
    } else if path.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
        "has an empty, \".\" or \"..\" part"
    } else {
        return None;
    })
}

/// The folder that holds `path`, which is "." for a bare name.
pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Absolute, with links resolved. Windows cannot resolve a path on some virtual drives, and there it is only made
/// absolute. That lets no link out of a `Folder`, which opens files through its own handle.
pub fn canonical(path: &Path) -> std::io::Result<PathBuf> {
    path.canonicalize()
        .or_else(|error| if cfg!(windows) && path.exists() { std::path::absolute(path) } else { Err(error) })
}

/// The path with links resolved, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    canonical(path).unwrap_or_else(|_| match path.file_name() {
        Some(name) => resolved(parent(path)).join(name),
        None => path.to_owned(),
    })
}

/// As its owner would write it, without the prefix that [`canonical`] gives it on Windows.
pub fn written(path: &Path) -> String {
    let path = path.to_string_lossy();
    match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => path.strip_prefix(r"\\?\").unwrap_or(&path).to_owned(),
    }
}

/// A relative path with "/" between its parts, which every system reads.
pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_written_without_its_verbatim_prefix() {
        for (path, plain) in [(r"\\?\C:\a", r"C:\a"), (r"\\?\UNC\firm\a", r"\\firm\a"), ("/a/b", "/a/b")] {
            assert_eq!(written(Path::new(path)), plain);
        }
    }

    #[test]
    fn paths_are_relative_and_plain() {
        for good in ["a.pdf", "authorities/1 U.S.C. § 1.pdf", "判例/a..b.pdf", ".hidden/a"] {
            assert_eq!(fault(good), None, "{good}");
        }
        for colon in ["ab:c.pdf", "cases/a:b.pdf", "a.pdf::$DATA"] {
            assert_eq!(fault(colon).is_some(), cfg!(windows), "{colon}");
        }
        let long = "a".repeat(PATH_CHARACTERS + 1);
        for bad in ["", "/a", "C:/a", "c:a", "a\\b", "a//b", "a/", "./a", "a/../b", "..", "a\nb", "a\u{7f}", &long] {
            assert!(fault(bad).is_some(), "{bad:?}");
        }
    }
}
