//! File names, which are all that may be shown of a path.

/// What follows the last separator of either kind: all that may be shown of a name that can hold a path.
pub fn last_segment(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|segment| !segment.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_its_folders() {
        assert_eq!(last_segment(r"C:\Clients\Acme/brief.docx"), "brief.docx");
        assert_eq!(last_segment("clients/acme/"), "acme");
    }
}
