//! The handoff's rule for paths.

use crate::limits::PATH_CHARACTERS;

/// Why `path` is not a safe relative path, as the end of a sentence that begins "The path".
pub(crate) fn fault(path: &str) -> Option<&'static str> {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    Some(if path.is_empty() {
        "is empty"
    } else if path.chars().count() > PATH_CHARACTERS {
        "is longer than 1,024 characters"
    } else if path.starts_with('/') || has_drive {
        "is absolute"
    } else if path.contains('\\') {
        "has a backslash"
    } else if path.chars().any(char::is_control) {
        "has a control character"
    } else if path.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
        "has an empty, \".\" or \"..\" part"
    } else {
        return None;
    })
}

/// What follows the last separator of either kind: all that may be shown of a name that can hold a path.
pub fn last_segment(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|segment| !segment.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_and_plain() {
        for good in ["a.pdf", "authorities/1 U.S.C. § 1.pdf", "判例/a..b.pdf", ".hidden/a", "ab:c.pdf"] {
            assert_eq!(fault(good), None, "{good}");
        }
        let long = "a".repeat(PATH_CHARACTERS + 1);
        for bad in ["", "/a", "C:/a", "c:a", "a\\b", "a//b", "a/", "./a", "a/../b", "..", "a\nb", "a\u{7f}", &long] {
            assert!(fault(bad).is_some(), "{bad:?}");
        }
    }

    #[test]
    fn a_name_loses_its_folders() {
        assert_eq!(last_segment(r"C:\Clients\Acme/brief.docx"), "brief.docx");
        assert_eq!(last_segment("clients/acme/"), "acme");
    }
}
