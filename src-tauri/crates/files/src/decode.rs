//! The one way in which bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A byte order mark decides. Without one the encoding is detected, leaning to that of American and British Windows.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"us"), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        for text in ["Compl. ¶ 4", "§ 1983, ¶¶ 12–14: “déjà vu”", "plain"] {
            let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
            for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf_16, windows] {
                assert_eq!(decode(&bytes), text, "{bytes:?}");
            }
        }
    }
}
