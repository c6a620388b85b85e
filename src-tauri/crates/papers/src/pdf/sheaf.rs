//! Some pages of a source, as objects that a binder can take in without reading them.

use std::cell::LazyCell;
use std::io;

use locate::Rect;
use lopdf::{Dictionary, Document, Object, dictionary};
use serde::{Deserialize, Serialize};

use super::clean::{Cleaner, is};
use super::{Matrix, corners, deflated, numbers, objects, reference};
use crate::Error;

/// It goes with the objects' bytes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sheaf {
    /// One for each page that was asked for. None for one that cannot be copied as it is.
    pub leaves: Vec<Option<Leaf>>,
    /// Each object's number, and where in the bytes it starts.
    pub(super) starts: Vec<(u32, u64)>,
    pub(super) next: u32,
}

/// One page, as a form that draws it as displayed, with its lower left corner at the origin.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Leaf {
    pub(crate) form: u32,
    pub size: (f32, f32),
    /// The part that is not blank.
    pub ink: Rect,
}

/// How a page of the file lies.
#[derive(Clone, Copy, Debug)]
pub struct Original {
    /// As displayed.
    pub size: (f32, f32),
    pub ink: Rect,
    /// From its own space to the page as displayed, and back.
    pub to_display: Matrix,
    pub from_display: Matrix,
}

/// A drawn page, with four bits for each grey or for each of red, green and blue. Each row starts a new byte.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub is_grey: bool,
    pub samples: Vec<u8>,
}

impl Sheaf {
    /// One with no objects, whose first will have this number.
    pub fn numbered_from(next: u32) -> Self {
        Self { leaves: Vec::new(), starts: Vec::new(), next }
    }

    /// Copies every page of `pages`, a file that PDFium or Citelight wrote, and gives the objects' bytes. `whole` gives
    /// the file that they came from, and is asked only if they have layers.
    pub fn copy(
        &mut self,
        pages: &[u8],
        originals: &[Original],
        whole: &dyn Fn() -> Option<Vec<u8>>,
    ) -> Result<Vec<u8>, Error> {
        let document = Document::load_mem(pages)?;
        let ids: Vec<_> = document.page_iter().collect();
        if ids.len() != originals.len() {
            return Err(Error::DamagedPdf("its list of pages is damaged".into()));
        }
        let shows_all = LazyCell::new(|| whole().is_some_and(|file| shows_every_layer(&file)));
        let shows_all = || *shows_all;
        let (mut cleaner, mut bytes) = (Cleaner::new(&document, &shows_all), Vec::new());
        for (id, original) in ids.into_iter().zip(originals) {
            let Ok((content, resources, objects)) = cleaner.page(id, self.next) else {
                self.leaves.push(None);
                continue;
            };
            for object in objects {
                self.add(object, &mut bytes)?;
            }
            let [a, b, c, d, e, f] = original.to_display;
            let [(x0, y0), .., (x1, y1)] = corners(Rect::between((0.0, 0.0), original.size), original.from_display);
            let mut form = form([x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)], resources);
            form.set("Matrix", numbers([a, -b, c, -d, e, original.size.1 - f]));
            let form = self.add(deflated(form, &content)?, &mut bytes)?;
            self.leaves.push(Some(Leaf { form, size: original.size, ink: original.ink }));
        }
        Ok(bytes)
    }

    /// Adds a page that is only a picture, and gives the objects' bytes.
    pub fn picture(&mut self, picture: &Picture, size: (f32, f32), ink: Rect) -> io::Result<Vec<u8>> {
        let image = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => picture.width as i64,
            "Height" => picture.height as i64,
            "ColorSpace" => if picture.is_grey { "DeviceGray" } else { "DeviceRGB" },
            "BitsPerComponent" => 4,
        };
        let mut bytes = Vec::new();
        let image = self.add(deflated(image, &picture.samples)?, &mut bytes)?;
        let resources = dictionary! { "XObject" => dictionary! { "Picture" => reference(image) } };
        let content = format!("{} 0 0 {} 0 0 cm /Picture Do", size.0, size.1);
        let form = self.add(deflated(form([0.0, 0.0, size.0, size.1], resources), content.as_bytes())?, &mut bytes)?;
        self.leaves.push(Some(Leaf { form, size, ink }));
        Ok(bytes)
    }

    fn add(&mut self, object: impl Into<Object>, bytes: &mut Vec<u8>) -> io::Result<u32> {
        let number = self.next;
        self.starts.push((number, bytes.len() as u64));
        self.next += 1;
        objects::write(bytes, number, &object.into())?;
        Ok(number)
    }
}

impl Original {
    /// A page that Citelight set, which is neither turned nor cropped.
    pub(crate) fn upright(size: (f32, f32)) -> Self {
        let flip = [1.0, 0.0, 0.0, -1.0, 0.0, size.1];
        Self { size, ink: Rect::between((0.0, 0.0), size), to_display: flip, from_display: flip }
    }
}

fn form(bounds: [f32; 4], resources: Dictionary) -> Dictionary {
    dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => numbers(bounds), "Resources" => resources }
}

/// In doubt it is false.
fn shows_every_layer(file: &[u8]) -> bool {
    let Ok(document) = Document::load_mem(file) else { return false };
    let Ok(catalogue) = document.catalog() else { return false };
    let inner = |owner, keys: &[&str]| {
        keys.iter().try_fold(owner, |owner, key| document.get_dict_in_dict(owner, key.as_bytes())).ok()
    };
    let turns_off = |setting: &Dictionary| {
        let off = setting.get_deref(b"OFF", &document).and_then(Object::as_array);
        is(setting, b"BaseState", b"OFF") || off.is_ok_and(|layers| !layers.is_empty())
    };
    let mut layers = document.objects.values().filter_map(|it| it.as_dict().ok()).filter(|it| it.has_type(b"OCG"));
    !inner(catalogue, &["OCProperties", "D"]).is_some_and(turns_off)
        && !layers.any(|layer| inner(layer, &["Usage", "View"]).is_some_and(|view| is(view, b"ViewState", b"OFF")))
}
