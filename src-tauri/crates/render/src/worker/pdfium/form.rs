//! Draws the fields that a file leaves for the viewer to draw. This build of PDFium runs no scripts.

use std::ffi::c_ulong;
use std::ptr::{null, null_mut};

use pdfium_render::prelude::{
    FPDF_ANNOTATION, FPDF_FORMFILLINFO, FPDF_FORMHANDLE, FPDF_PAGEOBJ_PATH, PdfiumLibraryBindings,
};

use super::annotations::{NORMAL_APPEARANCE, has_states, with_annotation};
use super::{Annotation, Pdf, PdfPage, Subtype};
use crate::Error;

const EMPTY_STRING_BYTES: c_ulong = 2;

/// PDFium's list of a document's fields. Making it reads them all, so a document has only one.
pub(super) struct Form {
    api: &'static dyn PdfiumLibraryBindings,
    handle: FPDF_FORMHANDLE,
    /// PDFium keeps a pointer to these, so they are in a `Vec`, which never moves them.
    _callbacks: Vec<FPDF_FORMFILLINFO>,
}

impl Drop for Form {
    fn drop(&mut self) {
        unsafe { self.api.FPDFDOC_ExitFormFillEnvironment(self.handle) }
    }
}

impl Pdf {
    /// As a viewer does, makes an appearance for each field of a page that has none. Where a value is not drawn, and
    /// the form asks to be redrawn, it makes them all afresh.
    pub fn draw_up_fields(&self, page: &PdfPage, annotations: &[Annotation]) -> Result<(), Error> {
        let omits_value = |handle| self.draws_no_words(handle) && self.has_value(handle);
        // PDFium would take an `AP` that holds nothing for an appearance.
        let remove_appearance = |handle| unsafe { self.api.FPDFAnnot_SetAP(handle, NORMAL_APPEARANCE, null()) };
        let mut is_needed = false;
        for field in annotations.iter().filter(|annotation| annotation.subtype == Subtype::Field) {
            if !field.has_appearance {
                with_annotation(self.api, page.handle, field.index, remove_appearance);
                is_needed = true;
            } else if !is_needed {
                is_needed = with_annotation(self.api, page.handle, field.index, omits_value);
            }
        }
        if is_needed {
            let (form, copy) = (self.form().ok_or(Error::DamagedPage(page.number))?, self.load(page.number)?);
            unsafe {
                self.api.FORM_OnAfterLoadPage(copy.handle, form);
                self.api.FORM_OnBeforeClosePage(copy.handle, form);
            }
        }
        Ok(())
    }

    fn draws_no_words(&self, field: FPDF_ANNOTATION) -> bool {
        let api = self.api;
        let kind = |at| unsafe { api.FPDFPageObj_GetType(api.FPDFAnnot_GetObject(field, at)) } as u32;
        let mut objects = 0..unsafe { api.FPDFAnnot_GetObjectCount(field) };
        !has_states(api, field) && objects.all(|at| kind(at) == FPDF_PAGEOBJ_PATH)
    }

    /// Its own, or its parent's.
    fn has_value(&self, field: FPDF_ANNOTATION) -> bool {
        let own = unsafe { self.api.FPDFAnnot_GetStringValue(field, "V", null_mut(), 0) };
        let inherited = |form| unsafe { self.api.FPDFAnnot_GetFormFieldValue(form, field, null_mut(), 0) };
        own > EMPTY_STRING_BYTES || self.form().is_none_or(|form| inherited(form) > EMPTY_STRING_BYTES)
    }

    fn form(&self) -> Option<FPDF_FORMHANDLE> {
        let form = self.form.get_or_init(|| {
            let mut callbacks = vec![FPDF_FORMFILLINFO { version: 1, ..unsafe { std::mem::zeroed() } }];
            let handle = unsafe { self.api.FPDFDOC_InitFormFillEnvironment(self.handle, callbacks.as_mut_ptr()) };
            Form { api: self.api, handle, _callbacks: callbacks }
        });
        (!form.handle.is_null()).then_some(form.handle)
    }
}
