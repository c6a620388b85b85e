//! The only unsafe code that touches a document: owned handles over pdfium-render's raw bindings.
//!
//! Its safe layer cannot keep pages open beside their document, nor hide a text object while a page is drawn. The calls
//! here are sound because a worker uses PDFium from one thread (raw handles are not `Send`), each handle is closed
//! once by its owner's `Drop`, and characters and objects borrow the page that they belong to.
#![allow(unsafe_code)]

mod annotations;
mod copies;
mod form;
mod objects;

use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};
use std::ffi::c_int;
use std::marker::PhantomData;
use std::path::Path;
use std::rc::Rc;

use locate::Rect;
use pdfium_render::prelude::{
    FPDF_DOCUMENT, FPDF_PAGE, FPDF_PAGEOBJECT, FPDF_TEXTPAGE, FS_MATRIX, PdfiumLibraryBindings,
};

pub(super) use self::annotations::{Annotation, Overlay, Subtype};
pub(super) use self::objects::{Handle, Kind, Object, Paint};
use super::markup::{self, Markup};
use crate::{Error, limits};

/// PDFium drops a font, with its drawn glyphs, when the last page that uses it is closed. So the latest pages stay open.
const PAGES_KEPT: usize = 6;

/// An affine transform, as in a PDF: `[a, b, c, d, e, f]`.
#[derive(Clone, Copy)]
pub(super) struct Matrix([f32; 6]);

impl Matrix {
    pub fn vector(self, x: f32, y: f32) -> (f32, f32) {
        let [a, b, c, d, ..] = self.0;
        (a * x + c * y, b * x + d * y)
    }

    fn point(self, x: f32, y: f32) -> (f32, f32) {
        let (x, y) = self.vector(x, y);
        (x + self.0[4], y + self.0[5])
    }

    fn rect(self, [left, bottom, right, top]: [f32; 4]) -> Rect {
        Rect::between(self.point(left, bottom), self.point(right, top))
    }

    fn inverse(self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        Self([d, -b, -c, a, c * f - d * e, b * e - a * f].map(|entry| entry / (a * d - b * c)))
    }

    /// `inner` first, then this.
    fn after(self, inner: &FS_MATRIX) -> Self {
        let [(a, b), (c, d), (e, f)] =
            [self.vector(inner.a, inner.b), self.vector(inner.c, inner.d), self.point(inner.e, inner.f)];
        Self([a, b, c, d, e, f])
    }
}

const IDENTITY: FS_MATRIX = FS_MATRIX { a: 1.0, b: 0.0, c: 0.0, d: 1.0, e: 0.0, f: 0.0 };

#[derive(Clone, Copy)]
pub(super) struct Pdfium(&'static dyn PdfiumLibraryBindings);

impl Pdfium {
    pub fn load(library: &Path) -> Result<Self, Error> {
        // PDFium exports its own FreeType, and in the window's executable the system's would take its place and draw
        // other pixels. Loading it first with RTLD_DEEPBIND keeps it to its own; the binding below then shares that.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        let _bound =
            unsafe { libloading::os::unix::Library::open(Some(library), libc::RTLD_NOW | libc::RTLD_DEEPBIND) };
        let bindings = pdfium_render::prelude::Pdfium::bind_to_library(library);
        let bindings = Box::leak(bindings.map_err(|_| Error::CannotStart("PDFium did not load".to_owned()))?);
        unsafe { bindings.FPDF_InitLibrary() };
        Ok(Self(bindings))
    }

    pub fn open(self, bytes: Vec<u8>) -> Result<Pdf, Error> {
        const PASSWORD_OR_SECURITY: [std::ffi::c_ulong; 2] = [4, 5];
        let handle = unsafe { self.0.FPDF_LoadMemDocument64(&bytes, None) };
        if handle.is_null() {
            let locked = PASSWORD_OR_SECURITY.contains(&unsafe { self.0.FPDF_GetLastError() });
            return Err(if locked { Error::Password } else { Error::Damaged });
        }
        let pdf =
            Pdf { api: self.0, handle, pages: VecDeque::new(), markups: HashMap::new(), form: OnceCell::new(), bytes };
        if pdf.page_count() == 0 { Err(Error::Damaged) } else { Ok(pdf) }
    }
}

pub(super) struct Pdf {
    api: &'static dyn PdfiumLibraryBindings,
    handle: FPDF_DOCUMENT,
    pages: VecDeque<PdfPage>,
    /// Settling a page's annotations changes them in the open document, so it is done once.
    markups: HashMap<u32, Result<Rc<Markup>, Error>>,
    form: OnceCell<form::Form>,
    /// PDFium reads from these for as long as the document is open.
    bytes: Vec<u8>,
}

impl Pdf {
    pub fn page_count(&self) -> u32 {
        u32::try_from(unsafe { self.api.FPDF_GetPageCount(self.handle) }).unwrap_or(0)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// From 1. It has its fields and typed words, and none of anybody's own marks.
    pub fn page(&mut self, number: u32) -> Result<&PdfPage, Error> {
        if !(1..=self.page_count()).contains(&number) {
            return Err(Error::NoSuchPage(number));
        }
        if self.pages.iter().all(|page| page.number != number) {
            let mut page = self.load(number)?;
            match self.markups.get(&number) {
                Some(markup) => {
                    page.markup = markup.clone()?;
                    if let Some(overlay) = &page.markup.clone().overlay {
                        page.lay(overlay)?;
                    }
                }
                None => {
                    let markup = markup::settle(self, &mut page).map(Rc::new);
                    self.markups.insert(number, markup.clone());
                    page.markup = markup?;
                }
            }
            self.pages.truncate(PAGES_KEPT - 1);
            self.pages.push_front(page);
        }
        self.pages.iter().find(|page| page.number == number).ok_or(Error::NoSuchPage(number))
    }

    /// The page as the file has it, apart from any other copy that is open.
    pub fn load(&self, number: u32) -> Result<PdfPage, Error> {
        let (api, index) = (self.api, number as c_int - 1);
        let handle = unsafe { api.FPDF_LoadPage(self.handle, index) };
        if handle.is_null() {
            return Err(Error::DamagedPage(number));
        }
        let size = unsafe { (api.FPDF_GetPageWidthF(handle), api.FPDF_GetPageHeightF(handle)) };
        let mut label = [0u16; 32];
        let length =
            unsafe { api.FPDF_GetPageLabel(self.handle, index, label.as_mut_ptr().cast(), size_of_val(&label) as _) };
        let label = label.get(..(length as usize / 2).saturating_sub(1)).map(String::from_utf16_lossy);
        let label = label.filter(|label| !label.is_empty());
        let page =
            PdfPage { api, document: self.handle, handle, number, size, label, markup: Rc::default(), overlay: None };
        match size.0.max(size.1) <= limits::PAGE_POINTS && size.0.min(size.1) >= 1.0 {
            true => Ok(page),
            false => Err(Error::PageTooLarge(number)),
        }
    }
}

impl Drop for Pdf {
    fn drop(&mut self) {
        self.pages.clear();
        self.markups.clear();
        self.form.take();
        unsafe { self.api.FPDF_CloseDocument(self.handle) }
    }
}

pub(super) struct PdfPage {
    api: &'static dyn PdfiumLibraryBindings,
    document: FPDF_DOCUMENT,
    handle: FPDF_PAGE,
    pub number: u32,
    /// As displayed, in points.
    pub size: (f32, f32),
    pub label: Option<String>,
    pub markup: Rc<Markup>,
    /// The object that holds its fields and typed words.
    overlay: Option<FPDF_PAGEOBJECT>,
}

impl PdfPage {
    pub fn whole(&self) -> Rect {
        Rect::between((0.0, 0.0), self.size)
    }

    /// From PDF user space to the page as displayed, taken from PDFium so that crop box and rotation agree with what it draws.
    fn to_display(&self) -> Matrix {
        const FINE: f32 = 256.0;
        const STEP: f32 = 512.0;
        let (across, down) = ((self.size.0 * FINE) as c_int, (self.size.1 * FINE) as c_int);
        let [origin, right, up] = [(0.0, 0.0), (STEP, 0.0), (0.0, STEP)].map(|(x, y)| {
            let (mut column, mut row) = (0, 0);
            unsafe {
                self.api.FPDF_PageToDevice(
                    self.handle,
                    0,
                    0,
                    across,
                    down,
                    0,
                    x.into(),
                    y.into(),
                    &mut column,
                    &mut row,
                )
            };
            (column as f32 / FINE, row as f32 / FINE)
        });
        let unit = |to: f32, from: f32| (to - from) / STEP;
        Matrix([
            unit(right.0, origin.0),
            unit(right.1, origin.1),
            unit(up.0, origin.0),
            unit(up.1, origin.1),
            origin.0,
            origin.1,
        ])
    }

    /// From its own space to the page as displayed, and back.
    pub fn transforms(&self) -> ([f32; 6], [f32; 6]) {
        let to_display = self.to_display();
        (to_display.0, to_display.inverse().0)
    }

    pub fn characters(&self) -> Option<Characters<'_>> {
        let handle = unsafe { self.api.FPDFText_LoadPage(self.handle) };
        (!handle.is_null()).then(|| Characters { page: self, handle, to_display: self.to_display() })
    }

    /// Draws the page, scaled to `page` pixels, over a buffer whose corner is `corner` pixels into it. The annotations
    /// that were kept are drawn too.
    pub fn draw<const BYTES: usize>(
        &self,
        pixels: &mut [[u8; BYTES]],
        width: usize,
        corner: (i32, i32),
        page: (i32, i32),
    ) {
        const GREY: c_int = 1;
        const BGR: c_int = 2;
        const ANNOTATIONS: c_int = 0x01;
        let format = const {
            match BYTES {
                1 => GREY,
                3 => BGR,
                _ => unreachable!(),
            }
        };
        let (across, down) = (width as c_int, (pixels.len() / width.max(1)) as c_int);
        unsafe {
            let bitmap =
                self.api.FPDFBitmap_CreateEx(across, down, format, pixels.as_mut_ptr().cast(), across * BYTES as c_int);
            self.api.FPDF_RenderPageBitmap(bitmap, self.handle, -corner.0, -corner.1, page.0, page.1, 0, ANNOTATIONS);
            self.api.FPDFBitmap_Destroy(bitmap);
        }
    }
}

impl Drop for PdfPage {
    fn drop(&mut self) {
        unsafe { self.api.FPDF_ClosePage(self.handle) }
    }
}

/// A page's text layer. Positions are as displayed.
pub(super) struct Characters<'page> {
    page: &'page PdfPage,
    handle: FPDF_TEXTPAGE,
    to_display: Matrix,
}

impl<'page> Characters<'page> {
    pub fn count(&self) -> c_int {
        unsafe { self.page.api.FPDFText_CountChars(self.handle) }
    }

    pub fn code(&self, at: c_int) -> u32 {
        unsafe { self.page.api.FPDFText_GetUnicode(self.handle, at) }
    }

    pub fn is_line_end_hyphen(&self, at: c_int) -> bool {
        unsafe { self.page.api.FPDFText_IsHyphen(self.handle, at) == 1 }
    }

    pub fn is_unmapped(&self, at: c_int) -> bool {
        unsafe { self.page.api.FPDFText_HasUnicodeMapError(self.handle, at) == 1 }
    }

    pub fn object(&self, at: c_int) -> Handle<'page> {
        Handle(unsafe { self.page.api.FPDFText_GetTextObject(self.handle, at) }, PhantomData)
    }

    /// Its ink and its origin.
    pub fn place(&self, at: c_int) -> (Rect, (f32, f32)) {
        let [mut left, mut right, mut bottom, mut top, mut x, mut y] = [0.0; 6];
        unsafe {
            self.page.api.FPDFText_GetCharBox(self.handle, at, &mut left, &mut right, &mut bottom, &mut top);
            self.page.api.FPDFText_GetCharOrigin(self.handle, at, &mut x, &mut y);
        }
        let ink = self.to_display.rect([left, bottom, right, top].map(|edge| edge as f32));
        (ink, self.to_display.point(x as f32, y as f32))
    }

    /// From ems of the character's font to the displayed page.
    pub fn em(&self, at: c_int) -> Matrix {
        let mut matrix = IDENTITY;
        unsafe { self.page.api.FPDFText_GetMatrix(self.handle, at, &mut matrix) };
        let size = unsafe { self.page.api.FPDFText_GetFontSize(self.handle, at) } as f32;
        self.to_display.after(&matrix).after(&FS_MATRIX { a: size, d: size, ..IDENTITY })
    }
}

impl Drop for Characters<'_> {
    fn drop(&mut self) {
        unsafe { self.page.api.FPDFText_ClosePage(self.handle) }
    }
}
