//! A JPEG without what its camera or scanner wrote in it.

const START: [u8; 2] = [0xFF, 0xD8];
const END: u8 = 0xD9;
const SCAN: u8 = 0xDA;
const COMMENT: u8 = 0xFE;
/// JFIF and Adobe's, which say how its colours are coded.
const NEEDED: [u8; 2] = [0xE0, 0xEE];

/// None if it is not laid out as a JPEG is.
pub fn without_metadata(jpeg: &[u8]) -> Option<Vec<u8>> {
    let (mut rest, mut kept) = (jpeg.strip_prefix(&START)?, START.to_vec());
    loop {
        match rest {
            [] | [0xFF, END, ..] => return Some([kept.as_slice(), &[0xFF, END]].concat()),
            [0xFF, 0xFF, ..] => rest = &rest[1..],
            [0xFF, kind, high, low, ..] => {
                let mut length = 2 + usize::from(u16::from_be_bytes([*high, *low]));
                if *kind == SCAN {
                    length += coded_length(rest.get(length..)?);
                }
                let (segment, after) = rest.split_at_checked(length)?;
                if NEEDED.contains(kind) || !matches!(*kind, 0xE0..=0xEF | COMMENT) {
                    kept.extend(segment);
                }
                rest = after;
            }
            _ => return None,
        }
    }
}

/// A scan runs to the next marker that is neither an escaped byte nor a restart.
fn coded_length(data: &[u8]) -> usize {
    let is_marker = |at: &usize| !matches!(data.get(at + 1), None | Some(0 | 0xD0..=0xD7));
    memchr::memchr_iter(0xFF, data).find(is_marker).unwrap_or(data.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_picture_is_kept() {
        let [start, scan] = [b"\xFF\xD8\xFF\xE0\0\x03j".as_slice(), b"\xFF\xDA\0\x02a\xFF\0b\xFF\xD0c"];
        let jpeg = [start, b"\xFF\xE1\0\x06Exif", scan, b"\xFF\xFE\0\x04me\xFF\xD9a second picture"].concat();
        assert_eq!(super::without_metadata(&jpeg), Some([start, scan, b"\xFF\xD9"].concat()));
        assert_eq!(super::without_metadata(b"\xFF\xD8\xFF\xE1\x7F\0"), None);
    }
}
