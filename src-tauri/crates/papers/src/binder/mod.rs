//! One PDF of a brief's authorities, with an index, bookmarks, highlights and margin tags.
//!
//! A source's pages are written as they arrive. Only where each lies is kept, so memory does not grow with their bulk.

mod bookmarks;
mod index;
mod leaf;
mod searchable;

use std::io::Write;

use locate::Rect;
use lopdf::{Object, dictionary};
use typeset::press::Press;

use crate::Error;
use crate::look::LETTER;
use crate::pdf::{File, Leaf, Original, Sheaf, deflated, numbers, reference};
use bookmarks::Bookmark;
use index::Index;
use leaf::Laid;

/// A page that has been set takes about 40 kB until it is written.
const PRINTED_AT_A_TIME: usize = 250;

/// What the index says before and after its list.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    pub brief: String,
    pub firm: Option<String>,
    pub date: String,
    pub remarks: Vec<String>,
    /// Each authority that is not here, with the reason.
    pub left_out: Vec<(String, String)>,
}

/// One authority.
#[derive(Clone, Debug, Default)]
pub struct Tab {
    pub name: String,
    /// Its citation, or else empty.
    pub details: String,
    pub remarks: Vec<String>,
    /// In the source's order.
    pub pages: Vec<Page>,
    /// In the brief's order.
    pub cites: Vec<Cite>,
}

#[derive(Clone, Debug)]
pub struct Page {
    /// In the source, from 1.
    pub number: u32,
    pub leaf: Leaf,
    /// The words that it shows only as a picture, so that it can be searched all the same.
    pub words: Vec<(String, Rect)>,
}

/// One place where the brief cites an authority.
#[derive(Clone, Debug, Default)]
pub struct Cite {
    pub number: usize,
    /// Where the brief cites it.
    pub place: String,
    pub written: String,
    /// With none, it is in the bookmarks alone.
    pub spots: Vec<Spot>,
}

/// A tag on a page of the source, with the lines that it highlights. Positions are on the page as displayed.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub page: u32,
    pub top: f32,
    pub lines: Vec<Rect>,
    /// What a reader should know of it, in a few words.
    pub remark: Option<String>,
}

/// A place in the binder: a page from 0, and how far above its foot.
#[derive(Clone, Copy, Debug)]
struct Target {
    page: usize,
    height: f32,
}

pub struct Binder<'a> {
    file: File<'a>,
}

impl<'a> Binder<'a> {
    pub fn begin(out: &'a mut dyn Write) -> Result<Self, Error> {
        Ok(Self { file: File::begin(out)? })
    }

    /// What the next sheaf must be numbered from.
    pub fn next_number(&self) -> u32 {
        self.file.next_number()
    }

    pub fn take(&mut self, sheaf: &Sheaf, bytes: &[u8]) -> Result<(), Error> {
        Ok(self.file.take(sheaf, bytes)?)
    }

    /// Gives the number of pages. Each tab must have a page.
    pub fn finish(mut self, cover: &Cover, tabs: &[Tab]) -> Result<usize, Error> {
        let mut press = Press::default();
        // Its page numbers stand in a column of their own, so they cannot change its length.
        let index_length = Index::set(&mut press, cover, tabs, 0).sheets.len();
        let index = Index::set(&mut press, cover, tabs, index_length);
        index.sheets.iter().for_each(|sheet| press.print(sheet));
        let mut printed = self.take_printed(press, &vec![LETTER; index_length])?;
        let mut bookmarks = vec![Bookmark::new("Index", Target { page: 0, height: LETTER.1 })];
        let mut laid = Vec::new();
        for (tab, number) in tabs.iter().zip(1..) {
            let pages = leaf::lay(tab, number);
            bookmarks.extend(bookmarks::of_tab(tab, number, &pages, index_length + laid.len()));
            laid.extend(pages);
        }
        for batch in laid.chunks(PRINTED_AT_A_TIME) {
            let mut press = Press::default();
            for (page, folio) in batch.iter().zip(printed.len() + 1..) {
                let sheet = page.sheet(&mut press, folio);
                press.print(&sheet);
            }
            printed.extend(self.take_printed(press, &batch.iter().map(|page| page.size).collect::<Vec<_>>())?);
        }

        let tree = self.file.reserve();
        let pages: Vec<u32> = printed.iter().map(|_| self.file.reserve()).collect();
        for (at, own) in printed.into_iter().enumerate() {
            let source = at.checked_sub(index_length).and_then(|at| laid.get(at));
            let annotations = match source {
                Some(source) => source.highlights(&mut self.file)?,
                None => index.links_on(at, &pages, &mut self.file)?,
            };
            self.page(pages[at], tree, own, source, annotations)?;
        }
        let kids: Vec<_> = pages.iter().copied().map(reference).collect();
        self.file.put(tree, &dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids }.into())?;
        let catalogue = dictionary! {
            "Type" => "Catalog",
            "Pages" => reference(tree),
            "Outlines" => bookmarks::write(&bookmarks, &pages, &mut self.file)?,
            "PageMode" => "UseOutlines",
        };
        self.file.finish(catalogue, &format!("Authorities: {}", cover.brief))?;
        Ok(pages.len())
    }

    /// The index, or the tags and foot of other pages.
    fn take_printed(&mut self, press: Press, sizes: &[(f32, f32)]) -> Result<Vec<Leaf>, Error> {
        let originals: Vec<_> = sizes.iter().copied().map(Original::upright).collect();
        let mut sheaf = Sheaf::numbered_from(self.next_number());
        let bytes = sheaf.copy(&press.finish().map_err(Error::Typesetting)?, &originals, &|| None)?;
        self.take(&sheaf, &bytes)?;
        let leaves: Option<_> = sheaf.leaves.into_iter().collect();
        leaves.ok_or_else(|| Error::DamagedPdf("a page of the index was lost".into()))
    }

    fn page(
        &mut self,
        number: u32,
        tree: u32,
        own: Leaf,
        source: Option<&Laid>,
        annotations: Vec<Object>,
    ) -> Result<(), Error> {
        let (mut content, mut resources) = (Vec::new(), dictionary! {});
        let mut forms = dictionary! { "Own" => reference(own.form) };
        if let Some(source) = source {
            forms.set("Source", reference(source.page.leaf.form));
            source.draw(&mut content)?;
            if !source.page.words.is_empty() {
                resources.set("Font", searchable::fonts());
            }
        }
        resources.set("XObject", forms);
        content.extend(b"/Own Do");
        let page = dictionary! {
            "Type" => "Page",
            "Parent" => reference(tree),
            "MediaBox" => numbers([0.0, 0.0, own.size.0, own.size.1]),
            "Resources" => resources,
            "Contents" => self.file.add(deflated(dictionary! {}, &content)?)?,
            "Annots" => annotations,
        };
        Ok(self.file.put(number, &page.into())?)
    }
}

impl Target {
    fn destination(self, pages: &[u32]) -> Object {
        let page = pages.get(self.page).copied().map_or(Object::Null, reference);
        vec![page, "XYZ".into(), Object::Null, (self.height as i64).into(), Object::Null].into()
    }
}
