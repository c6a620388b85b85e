//! Copies of a document in memory, for what PDFium can be asked in no other way.

use std::ffi::{c_int, c_ulong, c_void};

use pdfium_render::prelude::{FPDF_DOCUMENT, PdfiumLibraryBindings};

use super::Pdf;

/// A document of copied pages.
pub(super) struct Scratch {
    api: &'static dyn PdfiumLibraryBindings,
    pub handle: FPDF_DOCUMENT,
}

impl Scratch {
    pub fn with_page(pdf: &Pdf, number: u32) -> Option<Self> {
        Self::with_pages(pdf, &[number])
    }

    fn with_pages(pdf: &Pdf, numbers: &[u32]) -> Option<Self> {
        // PDFium takes no pages to mean all of them.
        if numbers.is_empty() {
            return None;
        }
        let scratch = Self { api: pdf.api, handle: unsafe { pdf.api.FPDF_CreateNewDocument() } };
        let indices: Vec<c_int> = numbers.iter().map(|number| *number as c_int - 1).collect();
        let copied = unsafe {
            pdf.api.FPDF_ImportPagesByIndex(scratch.handle, pdf.handle, indices.as_ptr(), indices.len() as c_ulong, 0)
        };
        (copied != 0).then_some(scratch)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        unsafe { self.api.FPDF_CloseDocument(self.handle) }
    }
}

/// An `FPDF_FILEWRITE`, followed by where it writes.
#[repr(C)]
struct Writer {
    version: c_int,
    write: unsafe extern "C" fn(*mut Writer, *const c_void, c_ulong) -> c_int,
    bytes: Vec<u8>,
}

unsafe extern "C" fn append(writer: *mut Writer, data: *const c_void, size: c_ulong) -> c_int {
    if size > 0 {
        unsafe { (*writer).bytes.extend_from_slice(std::slice::from_raw_parts(data.cast(), size as usize)) };
    }
    1
}

fn written(api: &dyn PdfiumLibraryBindings, document: FPDF_DOCUMENT) -> Option<Vec<u8>> {
    const WITHOUT_SECURITY: c_ulong = 4;
    let mut writer = Writer { version: 1, write: append, bytes: Vec::new() };
    let saved = unsafe { api.FPDF_SaveAsCopy(document, (&raw mut writer).cast(), WITHOUT_SECURITY) };
    (saved != 0).then_some(writer.bytes)
}

impl Pdf {
    /// The file written out afresh: not encrypted, and with no object packed inside another.
    pub fn plain_copy(&self) -> Option<Vec<u8>> {
        written(self.api, self.handle)
    }

    /// The same for one page, with only what it uses.
    pub fn plain_page(&self, number: u32) -> Option<Vec<u8>> {
        self.plain_pages(&[number])
    }

    pub fn plain_pages(&self, numbers: &[u32]) -> Option<Vec<u8>> {
        written(self.api, Scratch::with_pages(self, numbers)?.handle)
    }

    pub fn is_encrypted(&self) -> bool {
        unsafe { self.api.FPDF_GetSecurityHandlerRevision(self.handle) >= 0 }
    }

    /// PDFium had to search for the objects, since the file's own list of them is wrong or missing.
    pub fn was_repaired(&self) -> bool {
        unsafe { self.api.FPDF_DocumentHasValidCrossReferenceTable(self.handle) == 0 }
    }

    pub fn has_attachments(&self) -> bool {
        unsafe { self.api.FPDFDoc_GetAttachmentCount(self.handle) > 0 }
    }

    /// For an XFA form, whether it says that its pages are only a placeholder.
    pub fn xfa_needs_rendering(&self) -> Option<bool> {
        match unsafe { self.api.FPDF_GetFormType(self.handle) } {
            2 => Some(true),
            3 => Some(false),
            _ => None,
        }
    }
}
