//! A bookmark for each authority, and under it one for each citation.

use std::io;

use lopdf::{Dictionary, Object, dictionary};

use super::leaf::Laid;
use super::{Tab, Target};
use crate::look::shortened;
use crate::pdf::{File, reference, text};

/// A passage opens with so many points of the page above it in view.
const LEAD_IN: f32 = 40.0;

pub struct Bookmark {
    title: String,
    target: Target,
    children: Vec<Bookmark>,
}

impl Bookmark {
    pub fn new(title: &str, target: Target) -> Self {
        Self { title: shortened(title, 200), target, children: Vec::new() }
    }
}

/// `first` is the place of the tab's first page in the binder.
pub fn of_tab(tab: &Tab, number: usize, pages: &[Laid], first: usize) -> Option<Bookmark> {
    let start = Target { page: first, height: pages.first()?.size.1 };
    let mut bookmark = Bookmark::new(&format!("Tab {number}. {}", tab.name), start);
    for cite in &tab.cites {
        let target = cite.spots.first().and_then(|spot| {
            let at = pages.binary_search_by_key(&spot.page, |laid| laid.page.number).ok()?;
            let height = pages[at].size.1;
            Some(Target { page: first + at, height: height.min(height - pages[at].down(spot.top) + LEAD_IN) })
        });
        let title = format!("No. {}, {}: {}", cite.number, cite.place, cite.written);
        bookmark.children.push(Bookmark::new(&title, target.unwrap_or(start)));
    }
    Some(bookmark)
}

pub fn write(bookmarks: &[Bookmark], pages: &[u32], file: &mut File) -> io::Result<Object> {
    let root = file.reserve();
    let mut outlines = write_under(root, bookmarks, pages, file)?;
    outlines.set("Type", "Outlines");
    outlines.set("Count", bookmarks.len() as i64);
    file.put(root, &outlines.into())?;
    Ok(reference(root))
}

/// Gives the entries that their parent needs, which leave it folded.
fn write_under(parent: u32, bookmarks: &[Bookmark], pages: &[u32], file: &mut File) -> io::Result<Dictionary> {
    let numbers: Vec<u32> = bookmarks.iter().map(|_| file.reserve()).collect();
    for (at, bookmark) in bookmarks.iter().enumerate() {
        let mut entries = write_under(numbers[at], &bookmark.children, pages, file)?;
        entries.set("Title", text(&bookmark.title));
        entries.set("Parent", reference(parent));
        entries.set("Dest", bookmark.target.destination(pages));
        if at > 0 {
            entries.set("Prev", reference(numbers[at - 1]));
        }
        if let Some(next) = numbers.get(at + 1) {
            entries.set("Next", reference(*next));
        }
        file.put(numbers[at], &entries.into())?;
    }
    let (Some(first), Some(last)) = (numbers.first(), numbers.last()) else { return Ok(Dictionary::new()) };
    Ok(dictionary! { "First" => reference(*first), "Last" => reference(*last), "Count" => -(numbers.len() as i64) })
}
