//! Words that a positioned box may be drawn over.
//!
//! Only a browser knows where the lines fall, so a box covers all the words of the element that it is placed in, down
//! to the lowest line that it could reach.

use std::collections::{HashMap, HashSet};

use scraper::{ElementRef, Node};

use super::css::{Declarations, Part, StyleSheet};
use super::look::{Display, Look, is_block};
use super::replaced;
use crate::read::length;
use crate::{Error, limits};

/// A smaller box is a rule, a bullet or an icon. In points.
const NARROWEST: f32 = 10.0;
const SHORTEST: f32 = 6.0;
/// The least height of a line, and the most characters that a wide window fits on one.
const LINE_HEIGHT: f32 = 13.0;
const LINE_CHARACTERS: usize = 250;
/// The space that a browser leaves above a paragraph, less a little.
const PARAGRAPH_GAP: f32 = 9.0;
/// A box with words of its own is a menu or a banner, unless it is placed on no more characters than this.
const LABELLED_CHARACTERS: usize = 400;

/// A node is known by its address, since the page outlives all of this.
type Address = *const Node;

/// What is painted later is on top: first by `z-index`, then by place in the file.
type Height = (i64, usize);

struct Cover<'page> {
    container: ElementRef<'page>,
    /// The box itself, unless a style sheet generates it.
    own: Option<ElementRef<'page>>,
    height: Height,
    /// How far down the container it reaches, in points.
    bottom: f32,
}

#[derive(Default)]
pub struct Covered(HashSet<Address>);

impl Covered {
    pub fn holds(&self, text: &Node) -> bool {
        self.0.contains(&std::ptr::from_ref(text))
    }

    pub fn of(root: ElementRef, sheet: &mut StyleSheet) -> Result<Self, Error> {
        let (mut covers, mut raised) = (Vec::new(), HashMap::new());
        let mut waiting = vec![(root, Look::default(), root)];
        let mut order = 0;
        while let Some((element, outer, frame)) = waiting.pop() {
            order += 1;
            let css = sheet.declarations(element, Part::Element)?;
            let look = outer.within(element, &css);
            if look.display == Display::None {
                continue;
            }
            let is_placed = matches!(css.value("position"), "absolute" | "fixed" | "relative" | "sticky");
            let inner_frame = if is_placed { element } else { frame };
            if is_placed {
                raised.insert(element.id(), (z_index(&css), order));
            }
            let parent = element.parent().and_then(ElementRef::wrap).unwrap_or(root);
            if look.is_opaque_box() || (is_opaque_picture(element) && !look.invisible) {
                covers.extend(pulled_back(&css, element, parent, order));
                covers.extend(cover(&css, Some(element), [parent, frame], order));
            }
            for (part, order) in [(Part::Before, order), (Part::After, usize::MAX)] {
                let css = sheet.declarations(element, part)?;
                if css.generates() && look.generated(&css).is_opaque_box() {
                    covers.extend(cover(&css, None, [element, inner_frame], order));
                }
            }
            let children: Vec<_> = element.child_elements().collect();
            waiting.extend(children.into_iter().rev().map(|child| (child, look, inner_frame)));
        }
        let mut covered = Self::default();
        let mut steps = 0;
        for cover in covers {
            let is_above = |element: ElementRef| raised.get(&element.id()).is_some_and(|height| *height > cover.height);
            covered.0.extend(under(&cover, is_above, &mut steps));
            if steps > limits::STYLE_TRIALS {
                return Err(Error::TooComplex);
            }
        }
        Ok(covered)
    }
}

fn is_opaque_picture(element: ElementRef) -> bool {
    match element.value().name() {
        "img" => true,
        "svg" => element.child_elements().any(|shape| shape.value().name() == "rect"),
        _ => false,
    }
}

fn has_words(element: ElementRef) -> bool {
    element.text().any(|text| !text.trim().is_empty())
}

/// An empty box that is moved up or to the left lies on what comes before it.
fn pulled_back<'page>(
    css: &Declarations,
    own: ElementRef<'page>,
    parent: ElementRef<'page>,
    order: usize,
) -> Option<Cover<'page>> {
    let is_back = |property| length::points(css.value(property)).is_some_and(|points| points <= -NARROWEST);
    let is_relative = css.value("position") == "relative";
    let is_up = is_back("margin-top") || (is_relative && is_back("top"));
    let is_left = !is_block(own) && (is_back("margin-left") || (is_relative && is_back("left")));
    let is_thin = replaced::size(own, css, "height").is_some_and(|height| height < SHORTEST);
    // A hanging icon is pulled into its paragraph's indent, where nothing comes before it.
    let follows_words =
        own.prev_siblings().any(|node| node.value().as_text().is_none_or(|text| !text.trim().is_empty()));
    if !(is_up || is_left) || is_thin || !follows_words || z_index(css) < 0 || has_words(own) {
        return None;
    }
    let above = own.prev_siblings().find_map(ElementRef::wrap).filter(|it| is_up && is_block(own) && is_block(*it));
    Some(Cover {
        container: above.unwrap_or(parent),
        own: Some(own),
        height: (z_index(css), order),
        bottom: f32::INFINITY,
    })
}

fn z_index(css: &Declarations) -> i64 {
    css.value("z-index").parse().unwrap_or(0)
}

/// A box with no offset stays in its parent. Any other is placed in the nearest positioned element around it.
fn cover<'page>(
    css: &Declarations,
    own: Option<ElementRef<'page>>,
    [parent, frame]: [ElementRef<'page>; 2],
    order: usize,
) -> Option<Cover<'page>> {
    let is_set = |property| !matches!(css.value(property), "" | "auto");
    let size = |side| own.map_or_else(|| length::points(css.value(side)), |own| replaced::size(own, css, side));
    let has_size = |side, least, [start, end]: [&'static str; 2]| match size(side) {
        Some(points) => points >= least,
        None => is_set(side) || (is_set(start) && is_set(end)),
    };
    let is_large = has_size("width", NARROWEST, ["left", "right"]) && has_size("height", SHORTEST, ["top", "bottom"]);
    let left = length::points(css.value("left"));
    let is_beside = left.zip(size("width")).is_some_and(|(left, width)| left + width <= 0.0);
    let is_below = css.value("top") == "100%" || css.value("bottom") == "100%";
    // A fixed band across the window is a toolbar, which the text scrolls out from under.
    let is_placed =
        css.value("position") == "absolute" || (css.value("position") == "fixed" && size("width").is_some());
    if !is_placed || z_index(css) < 0 || !is_large || is_beside || is_below {
        return None;
    }
    let container = if is_set("top") || is_set("bottom") { frame } else { parent };
    let bottom = length::points(css.value("top")).zip(size("height")).map(|(top, height)| top + height);
    // A box over the whole page waits for a script to take it away.
    if matches!(container.value().name(), "html" | "body") && css.value("top").starts_with('0') && bottom.is_none() {
        return None;
    }
    Some(Cover { container, own, height: (z_index(css), order), bottom: bottom.unwrap_or(f32::INFINITY) })
}

/// The text that a box may cover.
fn under(cover: &Cover, is_above: impl Fn(ElementRef) -> bool, steps: &mut usize) -> Vec<Address> {
    let has_words = cover.own.is_some_and(has_words);
    let mut found = Vec::new();
    let (mut depth, mut characters, mut opens_line) = (0.0, 0, true);
    let mut waiting: Vec<_> = cover.container.children().rev().collect();
    while let Some(node) = waiting.pop() {
        *steps += 1;
        if let Some(element) = ElementRef::wrap(node) {
            if Some(element) != cover.own && !is_above(element) && super::look::is_prose(element) {
                opens_line |= is_block(element);
                depth += if element.value().name() == "p" && !found.is_empty() { PARAGRAPH_GAP } else { 0.0 };
                waiting.extend(node.children().rev());
            }
        } else if let Some(text) = node.value().as_text().filter(|text| !text.trim().is_empty()) {
            if std::mem::take(&mut opens_line) && !found.is_empty() {
                depth += LINE_HEIGHT;
            }
            characters += text.len();
            if has_words && characters > LABELLED_CHARACTERS {
                return Vec::new();
            }
            if depth < cover.bottom {
                found.push(std::ptr::from_ref(node.value()));
            } else if !has_words {
                break;
            }
            depth += (text.len() / LINE_CHARACTERS) as f32 * LINE_HEIGHT;
        }
    }
    found
}
