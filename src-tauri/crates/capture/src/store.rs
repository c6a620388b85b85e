//! Keeps recognised words from one command to the next.

/// One page of one file, as one version of Citelight's OCR reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OcrKey<'a> {
    /// Of the whole file, in hexadecimal.
    pub sha256: &'a str,
    /// From 1.
    pub page: u32,
    pub version: u32,
}

/// The bytes hold a page's words, so they are as confidential as the source. A store that fails only costs time, so it
/// logs its own failures. It is called from several threads at once.
pub trait OcrStore: Send + Sync {
    fn get(&self, key: OcrKey) -> Option<Vec<u8>>;
    /// Replaces whatever is there.
    fn put(&self, key: OcrKey, bytes: &[u8]);
}
