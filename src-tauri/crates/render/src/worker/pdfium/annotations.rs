//! A page's annotations, its form fields among them.

use std::ffi::c_int;

use locate::Rect;
use pdfium_render::prelude::{
    FPDF_ANNOTATION, FPDF_PAGE, FPDF_XOBJECT, FS_QUADPOINTSF, FS_RECTF, PdfiumLibraryBindings,
};

use super::copies::Scratch;
use super::{Pdf, PdfPage};
use crate::Error;

const HIDDEN: c_int = 2;
const PRINT: c_int = 4;
const NO_VIEW: c_int = 32;
pub(super) const NORMAL_APPEARANCE: c_int = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subtype {
    Field,
    FreeText,
    StrikeOut,
    Redact,
    /// A line, box, circle, polygon or pen stroke.
    Shape,
    /// A highlight, underline, sticky note or attachment.
    Remark,
    /// A stamp, watermark, caret or anything else that draws.
    Other,
}

pub struct Annotation {
    pub(super) index: c_int,
    pub subtype: Subtype,
    pub area: Rect,
    /// Left, bottom, right and top, in the page's own space.
    pub edges: [f32; 4],
    /// The stretches of text that it marks, or else its whole area.
    pub parts: Vec<Rect>,
    pub prints: bool,
    pub has_appearance: bool,
    /// It shows only with some layer.
    pub layered: bool,
    pub contents: String,
}

/// The appearances of some annotations, as content that a page can hold and so have in its text layer.
pub struct Overlay {
    api: &'static dyn PdfiumLibraryBindings,
    content: FPDF_XOBJECT,
    /// PDFium measures the content from its page's lower left corner, which is here.
    corner: (f32, f32),
}

impl Drop for Overlay {
    fn drop(&mut self) {
        unsafe { self.api.FPDF_CloseXObject(self.content) }
    }
}

pub(super) fn with_annotation<T>(
    api: &dyn PdfiumLibraryBindings,
    page: FPDF_PAGE,
    index: c_int,
    work: impl FnOnce(FPDF_ANNOTATION) -> T,
) -> T {
    // PDFium takes a null handle for one that has nothing.
    let handle = unsafe { api.FPDFPage_GetAnnot(page, index) };
    let result = work(handle);
    unsafe { api.FPDFPage_CloseAnnot(handle) };
    result
}

/// Its `AP` may be null or hold nothing, which is as good as none. An empty stream is an appearance, and a blank one.
fn has_appearance(api: &dyn PdfiumLibraryBindings, handle: FPDF_ANNOTATION) -> bool {
    let [mut red, mut green, mut blue, mut alpha] = [0; 4];
    unsafe {
        // PDFium refuses to give a colour exactly when there is a stream to draw.
        let has_stream = api.FPDFAnnot_GetColor(handle, 0, &mut red, &mut green, &mut blue, &mut alpha) == 0;
        has_stream || (has_states(api, handle) && api.FPDFAnnot_HasKey(handle, "AP") != 0)
    }
}

/// As a tick box has, which need not draw anything while it is off.
pub(super) fn has_states(api: &dyn PdfiumLibraryBindings, handle: FPDF_ANNOTATION) -> bool {
    unsafe { api.FPDFAnnot_HasKey(handle, "AS") != 0 }
}

impl PdfPage {
    /// Those that a viewer shows. Links and pop-up windows draw nothing.
    pub fn annotations(&self) -> Vec<Annotation> {
        let describe = |index| with_annotation(self.api, self.handle, index, |handle| self.describe(index, handle));
        (0..unsafe { self.api.FPDFPage_GetAnnotCount(self.handle) }).filter_map(describe).collect()
    }

    fn describe(&self, index: c_int, handle: FPDF_ANNOTATION) -> Option<Annotation> {
        let api = self.api;
        // The numbers are FPDF_ANNOT_* in fpdf_annot.h.
        let subtype = match unsafe { api.FPDFAnnot_GetSubtype(handle) } {
            2 | 16 => return None,
            20 => Subtype::Field,
            3 => Subtype::FreeText,
            12 => Subtype::StrikeOut,
            28 => Subtype::Redact,
            4..=8 | 15 => Subtype::Shape,
            1 | 9..=11 | 17 | 18 => Subtype::Remark,
            _ => Subtype::Other,
        };
        let flags = unsafe { api.FPDFAnnot_GetFlags(handle) };
        let mut rect = FS_RECTF { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };
        if flags & (HIDDEN | NO_VIEW) != 0 || unsafe { api.FPDFAnnot_GetRect(handle, &mut rect) } == 0 {
            return None;
        }
        let edges: [f32; 4] = Rect::between((rect.left, rect.bottom), (rect.right, rect.top)).into();
        let (to_display, mut parts) = (self.to_display(), Vec::new());
        // PDFium counts none for a Redact annotation, and gives them all the same.
        let mut quad: FS_QUADPOINTSF = unsafe { std::mem::zeroed() };
        while unsafe { api.FPDFAnnot_GetAttachmentPoints(handle, parts.len(), &mut quad) } != 0 {
            let diagonals = [[quad.x1, quad.y1, quad.x4, quad.y4], [quad.x2, quad.y2, quad.x3, quad.y3]];
            parts.push(to_display.rect(diagonals[0]).union(to_display.rect(diagonals[1])));
        }
        let area = to_display.rect(edges);
        let mut contents =
            vec![
                0u16;
                unsafe { api.FPDFAnnot_GetStringValue(handle, "Contents", std::ptr::null_mut(), 0) } as usize / 2
            ];
        unsafe { api.FPDFAnnot_GetStringValue(handle, "Contents", contents.as_mut_ptr(), (contents.len() * 2) as _) };
        contents.pop();
        Some(Annotation {
            index,
            subtype,
            area,
            edges,
            parts: if parts.is_empty() { vec![area] } else { parts },
            prints: flags & PRINT != 0,
            has_appearance: has_appearance(api, handle),
            layered: unsafe { api.FPDFAnnot_HasKey(handle, "OC") } != 0,
            contents: String::from_utf16_lossy(&contents),
        })
    }

    /// Only in the open document. The file is never written.
    pub fn show(&self, annotation: &Annotation, shown: bool) {
        with_annotation(self.api, self.handle, annotation.index, |handle| unsafe {
            let flags = self.api.FPDFAnnot_GetFlags(handle);
            self.api.FPDFAnnot_SetFlags(handle, if shown { flags & !HIDDEN } else { flags | HIDDEN });
        });
    }

    /// `content` is a content stream, in the page's own space.
    pub fn set_appearance(&self, annotation: &Annotation, content: &str) -> Result<(), Error> {
        let set = |handle| unsafe { self.api.FPDFAnnot_SetAP_str(handle, NORMAL_APPEARANCE, content) };
        match with_annotation(self.api, self.handle, annotation.index, set) {
            0 => Err(Error::DamagedPage(self.number)),
            _ => Ok(()),
        }
    }

    pub fn lay(&mut self, overlay: &Overlay) -> Result<(), Error> {
        let object = unsafe { self.api.FPDF_NewFormObjectFromXObject(overlay.content) };
        let (x, y) = overlay.corner;
        unsafe { self.api.FPDFPageObj_Transform(object, 1.0, 0.0, 0.0, 1.0, x.into(), y.into()) };
        if object.is_null() || unsafe { self.api.FPDFPage_InsertObject(self.handle, object) } == 0 {
            return Err(Error::DamagedPage(self.number));
        }
        self.overlay = Some(object);
        Ok(())
    }
}

impl Pdf {
    /// Flattens these annotations on an emptied copy of their page. Flattening the page itself would lose the fonts and
    /// the size that it inherits.
    pub fn overlay(&self, number: u32, chosen: &[&Annotation]) -> Result<Overlay, Error> {
        let (api, damaged) = (self.api, || Error::DamagedPage(number));
        let scratch = Scratch::with_page(self, number).ok_or_else(damaged)?;
        let mut bounds = FS_RECTF { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };
        let content = unsafe {
            let page = api.FPDF_LoadPage(scratch.handle, 0);
            if page.is_null() {
                return Err(damaged());
            }
            for at in (0..api.FPDFPage_CountObjects(page)).rev() {
                let object = api.FPDFPage_GetObject(page, at);
                if api.FPDFPage_RemoveObject(page, object) != 0 {
                    api.FPDFPageObj_Destroy(object);
                }
            }
            for index in 0..api.FPDFPage_GetAnnotCount(page) {
                let flags = if chosen.iter().any(|annotation| annotation.index == index) { PRINT } else { HIDDEN };
                with_annotation(api, page, index, |handle| api.FPDFAnnot_SetFlags(handle, flags));
            }
            api.FPDF_GetPageBoundingBox(page, &mut bounds);
            api.FPDFPage_SetCropBox(page, bounds.left, bounds.bottom, bounds.right, bounds.top);
            api.FPDFPage_SetRotation(page, 0);
            let flattened = api.FPDFPage_GenerateContent(page) != 0 && api.FPDFPage_Flatten(page, 0) != 0;
            api.FPDF_ClosePage(page);
            if !flattened {
                return Err(damaged());
            }
            api.FPDF_NewXObjectFromPage(self.handle, scratch.handle, 0)
        };
        if content.is_null() {
            Err(damaged())
        } else {
            Ok(Overlay { api, content, corner: (bounds.left, bounds.bottom) })
        }
    }
}
