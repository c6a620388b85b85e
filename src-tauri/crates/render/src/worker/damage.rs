//! Files that PDFium opens without a word, though it cannot show what they hold.

use flate2::{Decompress, FlushDecompress, Status};
use memchr::memmem;

use super::pdfium::Pdf;
use crate::Error;

/// A stream's dictionary is sought this far back.
const LONGEST_DICTIONARY: usize = 4096;
/// A stream that inflates past this is taken to be sound, which bounds the time that one can cost.
const MOST_INFLATED: u64 = 64 << 20;

/// A portfolio's pages are only a cover, and a dynamic form's only a request to open it in Acrobat.
pub(super) fn check_kind(pdf: &Pdf) -> Result<(), Error> {
    match pdf.xfa_needs_rendering() {
        Some(true) => return Err(Error::DynamicForm),
        Some(false) if pdf.page_count() == 1 && pdf.load(1)?.annotations().is_empty() => {
            return Err(Error::DynamicForm);
        }
        _ => {}
    }
    if pdf.has_attachments() && is_portfolio(&pdf.plain_copy().ok_or(Error::Damaged)?) {
        return Err(Error::Portfolio);
    }
    Ok(())
}

/// Whether the catalogue of a plain copy has a `Collection`.
fn is_portfolio(file: &[u8]) -> bool {
    memmem::find_iter(file, b"/Type/Catalog").any(|at| {
        let start = memmem::rfind(&file[..at], b" obj").unwrap_or(0);
        memmem::find(&file[start..at], b"/Collection").is_some()
    })
}

pub(super) fn find(pdf: &Pdf) -> Option<Error> {
    let file = pdf.bytes();
    let broken = match pdf.is_encrypted() {
        true => pdf.plain_copy().is_none_or(|plain| has_broken_stream(&plain)),
        false => has_broken_stream(file),
    };
    let pages = 1..=pdf.page_count();
    // A broken stream that no page uses, such as one that a later revision replaced, costs nothing.
    let is_broken = |page: &u32| pdf.plain_page(*page).is_none_or(|plain| has_broken_stream(&plain));
    if broken && let Some(page) = pages.clone().find(is_broken) {
        return Some(Error::DamagedPage(page));
    }
    if !pdf.was_repaired() {
        return None;
    }
    if memmem::rfind(&file[file.len().saturating_sub(1024)..], b"%%EOF").is_none() {
        return Some(Error::Damaged);
    }
    // In a file that needed repair, a page with nothing on it has probably lost its content.
    pages
        .into_iter()
        .find(|page| pdf.load(*page).map_or(true, |page| page.objects().is_empty()))
        .map(Error::DamagedPage)
}

fn has_broken_stream(file: &[u8]) -> bool {
    let mut rest = file;
    while let Some(at) = memmem::find(rest, b"stream") {
        let (before, after) = (&rest[at.saturating_sub(LONGEST_DICTIONARY)..at], &rest[at + b"stream".len()..]);
        rest = after;
        if !before.trim_ascii_end().ends_with(b">>") {
            continue;
        }
        let Some(end) = memmem::find(after, b"endstream") else { return true };
        rest = &after[end + b"endstream".len()..];
        let dictionary = &before[memmem::rfind(before, b" obj").unwrap_or(0)..];
        if is_broken(dictionary, after[..end].trim_ascii_start()) {
            return true;
        }
    }
    false
}

/// Only what can hold text is tested: pictures and font programs are large, and words are found without them.
fn is_broken(dictionary: &[u8], data: &[u8]) -> bool {
    let has = |name: &[u8]| memmem::find(dictionary, name).is_some();
    let holds_text = has(b"/Form") || !(has(b"/Subtype") || has(b"/Length1"));
    if !holds_text || !has(b"/FlateDecode") || has(b"/ASCIIHexDecode") || data.is_empty() {
        return false;
    }
    match has(b"/ASCII85Decode") {
        true => from_ascii85(data).is_none_or(|data| !inflates(&data)),
        false => !inflates(data),
    }
}

fn inflates(data: &[u8]) -> bool {
    // Some writers leave off the checksum, or stop at a flush. A wrong checksum is damage.
    let data = data.strip_suffix(b"\n").unwrap_or(data);
    let checksum =
        |start: usize| data.get(start..start + 4).and_then(|bytes| bytes.try_into().ok()).map(u32::from_be_bytes);
    let (mut inflater, mut out, mut sum) = (Decompress::new(false), [0; 1 << 15], adler2::Adler32::new());
    while inflater.total_out() < MOST_INFLATED {
        let (read, written) = (inflater.total_in() as usize, inflater.total_out());
        let status = inflater.decompress(data.get(2 + read..).unwrap_or_default(), &mut out, FlushDecompress::None);
        sum.write_slice(&out[..(inflater.total_out() - written) as usize]);
        match status {
            Ok(Status::StreamEnd) => {
                return checksum(2 + inflater.total_in() as usize).is_none_or(|stated| stated == sum.checksum());
            }
            Ok(_) if inflater.total_in() as usize > read || inflater.total_out() > written => {}
            Ok(_) => return data.trim_ascii_end().ends_with(&[0, 0, 0xFF, 0xFF]),
            Err(_) => return false,
        }
    }
    true
}

fn from_ascii85(text: &[u8]) -> Option<Vec<u8>> {
    let mut digits = Vec::with_capacity(text.len());
    for &letter in text.iter().take_while(|letter| **letter != b'~') {
        match letter {
            b'!'..=b'u' => digits.push(letter - b'!'),
            b'z' => digits.extend([0; 5]),
            _ if letter.is_ascii_whitespace() => {}
            _ => return None,
        }
    }
    let mut bytes = Vec::with_capacity(digits.len());
    for group in digits.chunks(5) {
        let value = (0..5).fold(0u64, |value, at| value * 85 + u64::from(*group.get(at).unwrap_or(&84)));
        bytes.extend(&u32::try_from(value).ok()?.to_be_bytes()[..group.len() - 1]);
    }
    Some(bytes)
}
