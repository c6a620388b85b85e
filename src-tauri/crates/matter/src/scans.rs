//! Keeps what OCR has read in the matter's review file.

use std::sync::Arc;

use capture::{OcrKey, OcrStore};
use review::Review;

pub(crate) struct KeptInReview(pub Arc<Review>);

impl OcrStore for KeptInReview {
    fn get(&self, key: OcrKey) -> Option<Vec<u8>> {
        self.0.recognised(key.sha256, key.page, key.version).unwrap_or_else(|error| {
            tracing::warn!(%error, "a recognised page could not be recalled, so it is read again");
            None
        })
    }

    fn put(&self, key: OcrKey, bytes: &[u8]) {
        if let Err(error) = self.0.keep_recognised(key.sha256, key.page, key.version, bytes) {
            tracing::warn!(%error, "a recognised page could not be kept");
        }
    }
}
