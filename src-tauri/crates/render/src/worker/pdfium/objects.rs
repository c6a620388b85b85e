//! The things that a page draws.

use std::ffi::c_ulong;
use std::marker::PhantomData;

use locate::Rect;
use pdfium_render::prelude::{
    FPDF_PAGEOBJ_FORM, FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH, FPDF_PAGEOBJ_TEXT, FPDF_PAGEOBJECT, FPDF_PAGEOBJECTMARK,
};

use super::{IDENTITY, Matrix, PdfPage};

/// Deeper than PDFium itself will go.
const DEEPEST_FORM: usize = 64;
/// A path with more segments than this is taken as a whole.
const MOST_SEGMENTS: i32 = 256;
/// Type with no channel lighter than this stands out on white paper.
const DARK: u32 = 160;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle<'page>(pub(super) FPDF_PAGEOBJECT, pub(super) PhantomData<&'page PdfPage>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Path,
    Image,
    Other,
}

pub struct Object<'page> {
    pub handle: Handle<'page>,
    pub kind: Kind,
    pub bounds: Rect,
    /// Inside a form, which may be clipped, faded or switched off as a whole.
    pub nested: bool,
    /// Part of a field or of words typed on the page.
    pub typed: bool,
    /// From the space that it is placed in to the displayed page.
    placing: Matrix,
}

impl<'page> Object<'page> {
    pub fn unknown(handle: Handle<'page>) -> Self {
        let placing = Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
        Self { handle, kind: Kind::Text, bounds: Rect::default(), nested: true, typed: false, placing }
    }
}

/// How a text object is painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Dark,
    White,
    Unpainted,
    Other,
}

impl PdfPage {
    /// All but the annotations, in the order they are drawn, with forms opened.
    pub fn objects(&self) -> Vec<Object<'_>> {
        let (mut objects, to_display) = (Vec::new(), self.to_display());
        for at in 0..unsafe { self.api.FPDFPage_CountObjects(self.handle) } {
            let object = unsafe { self.api.FPDFPage_GetObject(self.handle, at) };
            self.collect(object, to_display, 0, self.overlay == Some(object), &mut objects);
        }
        objects
    }

    fn collect(&self, object: FPDF_PAGEOBJECT, matrix: Matrix, depth: usize, typed: bool, into: &mut Vec<Object<'_>>) {
        let api = self.api;
        let kind = match unsafe { api.FPDFPageObj_GetType(object) } as u32 {
            FPDF_PAGEOBJ_TEXT => Kind::Text,
            FPDF_PAGEOBJ_PATH => Kind::Path,
            FPDF_PAGEOBJ_IMAGE => Kind::Image,
            FPDF_PAGEOBJ_FORM if depth < DEEPEST_FORM => {
                let mut inner = IDENTITY;
                unsafe { api.FPDFPageObj_GetMatrix(object, &mut inner) };
                for at in 0..unsafe { api.FPDFFormObj_CountObjects(object) } {
                    let member = unsafe { api.FPDFFormObj_GetObject(object, at as _) };
                    self.collect(member, matrix.after(&inner), depth + 1, typed, into);
                }
                return;
            }
            _ => Kind::Other,
        };
        let [mut left, mut bottom, mut right, mut top] = [0.0; 4];
        unsafe { api.FPDFPageObj_GetBounds(object, &mut left, &mut bottom, &mut right, &mut top) };
        let bounds = matrix.rect([left, bottom, right, top]);
        into.push(Object {
            handle: Handle(object, PhantomData),
            kind,
            bounds,
            nested: depth > 0,
            typed,
            placing: matrix,
        });
    }

    pub fn paint(&self, text: Handle) -> Paint {
        let [mut red, mut green, mut blue, mut alpha] = [0; 4];
        let known = unsafe { self.api.FPDFPageObj_GetFillColor(text.0, &mut red, &mut green, &mut blue, &mut alpha) };
        // The modes are the PDF standard's: 0 fills, 2 fills and strokes, 3 and 7 paint nothing.
        match unsafe { self.api.FPDFTextObj_GetTextRenderMode(text.0) } {
            3 | 7 => Paint::Unpainted,
            0 if known != 0 && red.min(green).min(blue) >= 250 => Paint::White,
            0 | 2 if known != 0 && alpha == 255 && red.max(green).max(blue) <= DARK => Paint::Dark,
            _ => Paint::Other,
        }
    }

    /// Where an object may put ink. A frame or a grid puts none in the space that it encloses.
    pub fn inked(&self, object: &Object) -> Vec<Rect> {
        let is_stroked = object.kind == Kind::Path && !self.is_filled(object.handle);
        is_stroked.then(|| self.strokes(object)).flatten().unwrap_or_else(|| vec![object.bounds])
    }

    /// `None` if it has curves.
    fn strokes(&self, path: &Object) -> Option<Vec<Rect>> {
        const LINE: i32 = 0;
        const MOVE: i32 = 2;
        let (api, handle, mut inner, mut width) = (self.api, path.handle.0, IDENTITY, 0.0);
        let count = unsafe { api.FPDFPath_CountSegments(handle) };
        let known = unsafe {
            api.FPDFPageObj_GetMatrix(handle, &mut inner) != 0
                && api.FPDFPageObj_GetStrokeWidth(handle, &mut width) != 0
        };
        if !known || count > MOST_SEGMENTS {
            return None;
        }
        let matrix = path.placing.after(&inner);
        let pen = matrix.rect([0.0, 0.0, width, width]).union(matrix.rect([0.0, width, width, 0.0]));
        let reach = 0.75 * pen.width().max(pen.height()).max(0.5);
        let (mut strokes, mut first, mut last) = (Vec::new(), (0.0, 0.0), (0.0, 0.0));
        for at in 0..count {
            let (segment, mut x, mut y) = (unsafe { api.FPDFPath_GetPathSegment(handle, at) }, 0.0, 0.0);
            unsafe { api.FPDFPathSegment_GetPoint(segment, &mut x, &mut y) };
            let point = matrix.point(x, y);
            match unsafe { api.FPDFPathSegment_GetType(segment) } {
                MOVE => first = point,
                LINE => strokes.push(Rect::between(last, point).grown(reach, reach)),
                _ => return None,
            }
            if unsafe { api.FPDFPathSegment_GetClose(segment) } != 0 {
                strokes.push(Rect::between(point, first).grown(reach, reach));
            }
            last = point;
        }
        Some(strokes)
    }

    /// The bounds of each path that clips an object.
    pub fn clips(&self, object: &Object) -> Vec<Rect> {
        let (api, clip) = (self.api, unsafe { self.api.FPDFPageObj_GetClipPath(object.handle.0) });
        let corner = |path, at| {
            let (mut x, mut y) = (0.0, 0.0);
            unsafe { api.FPDFPathSegment_GetPoint(api.FPDFClipPath_GetPathSegment(clip, path, at), &mut x, &mut y) };
            object.placing.rect([x, y, x, y])
        };
        let bounds = |path| {
            let corners = (0..unsafe { api.FPDFClipPath_CountPathSegments(clip, path) }).map(|at| corner(path, at));
            corners.reduce(Rect::union)
        };
        (0..unsafe { api.FPDFClipPath_CountPaths(clip) }).filter_map(bounds).collect()
    }

    pub fn is_filled(&self, path: Handle) -> bool {
        let (mut fill, mut stroke) = (0, 0);
        unsafe { self.api.FPDFPath_GetDrawMode(path.0, &mut fill, &mut stroke) == 0 || fill != 0 }
    }

    /// Whether nothing stands between a text object's paint and the paper: no clip, mask, blend or layer, and no Type 3
    /// font, whose glyphs paint as they please. PDFium has already dropped a clip that cuts nothing off.
    pub fn is_direct(&self, text: Handle) -> bool {
        let (api, mut font_bytes) = (self.api, 0);
        unsafe {
            api.FPDFFont_GetFontData(api.FPDFTextObj_GetFont(text.0), std::ptr::null_mut(), 0, &mut font_bytes);
            font_bytes > 0
                && api.FPDFPageObj_HasTransparency(text.0) == 0
                && api.FPDFClipPath_CountPaths(api.FPDFPageObj_GetClipPath(text.0)) < 0
                && !self.marks(text).any(|mark| self.is_layer(mark))
        }
    }

    fn marks(&self, object: Handle) -> impl Iterator<Item = FPDF_PAGEOBJECTMARK> {
        let count = unsafe { self.api.FPDFPageObj_CountMarks(object.0) };
        (0..count).map(move |at| unsafe { self.api.FPDFPageObj_GetMark(object.0, at as c_ulong) })
    }

    fn is_layer(&self, mark: FPDF_PAGEOBJECTMARK) -> bool {
        let (mut name, mut length) = ([0u16; 3], 0);
        unsafe { self.api.FPDFPageObjMark_GetName(mark, name.as_mut_ptr(), size_of_val(&name) as _, &mut length) };
        name == [b'O'.into(), b'C'.into(), 0]
    }

    fn replacement(&self, object: Handle) -> Option<FPDF_PAGEOBJECTMARK> {
        self.marks(object).find(|&mark| unsafe { self.api.FPDFPageObjMark_GetParamValueType(mark, "ActualText") } != 0)
    }

    /// Whether the text layer gives `ActualText` in place of what this object draws.
    pub fn has_replacement(&self, object: Handle) -> bool {
        self.replacement(object).is_some()
    }

    /// A second copy of the page, whose text layer spells what is drawn.
    pub fn without_replacements(&self) -> Option<Self> {
        let handle = unsafe { self.api.FPDF_LoadPage(self.document, self.number as i32 - 1) };
        if handle.is_null() {
            return None;
        }
        let copy = Self { handle, label: None, markup: Default::default(), overlay: None, ..*self };
        for object in copy.objects() {
            while let Some(mark) = copy.replacement(object.handle)
                && unsafe { self.api.FPDFPageObj_RemoveMark(object.handle.0, mark) } != 0
            {}
        }
        Some(copy)
    }

    pub fn without<T>(&self, objects: &[Handle], work: impl FnOnce() -> T) -> T {
        let show = |shown: bool| {
            for object in objects {
                unsafe { self.api.FPDFPageObj_SetIsActive(object.0, shown.into()) };
            }
        };
        show(false);
        let result = work();
        show(true);
        result
    }
}
