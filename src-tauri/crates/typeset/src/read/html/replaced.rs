//! Elements that show something other than their own text: a form's controls, pictures and equations.

use scraper::ElementRef;

use super::css::Declarations;
use super::generated::Piece;
use crate::builder::StandIn;
use crate::read::fields::check_box;
use crate::read::length;

/// The parts of an equation with nothing stacked or raised.
const PLAIN_MATHS: [&str; 6] = ["math", "mi", "mn", "mo", "mrow", "mtext"];

/// What such an element shows, if anything. `None` for any other element.
pub fn shown(element: ElementRef, css: &Declarations) -> Option<Option<Piece>> {
    let words = |words: &str| Some(Piece::Words(words.to_owned()));
    Some(match element.value().name() {
        "input" => input(element, css),
        "select" => words(&chosen(element)),
        "textarea" => filled_in(&element.text().collect::<String>()),
        "audio" if element.attr("controls").is_none() => None,
        "audio" | "canvas" | "embed" | "iframe" | "img" | "meter" | "object" | "progress" | "svg" | "video" => {
            picture(element, css)
        }
        "math" if element.descendent_elements().any(|part| !PLAIN_MATHS.contains(&part.value().name())) => {
            Some(Piece::StandIn(StandIn::Equation))
        }
        _ => return None,
    })
}

fn input(element: ElementRef, css: &Declarations) -> Option<Piece> {
    let is_checked = element.attr("checked").is_some();
    let words = match element.attr("type").unwrap_or_default().to_lowercase().as_str() {
        "hidden" => return None,
        "checkbox" => check_box(is_checked),
        "radio" if is_checked => "◉",
        "radio" => "○",
        "image" => return picture(element, css),
        "password" | "file" | "range" | "color" => return Some(Piece::StandIn(StandIn::Blank)),
        // A button is the page's machinery, and matters only where it parts two words.
        "button" | "reset" | "submit" => return Some(Piece::StandIn(StandIn::Blank)),
        _ => return filled_in(element.attr("value").unwrap_or_default()),
    };
    Some(Piece::Words(words.to_owned()))
}

fn filled_in(value: &str) -> Option<Piece> {
    Some(if value.trim().is_empty() { Piece::StandIn(StandIn::Blank) } else { Piece::Words(value.to_owned()) })
}

/// A drop-down shows its last selected option, or else its first that can be chosen. A list shows them all.
fn chosen(select: ElementRef) -> String {
    let options: Vec<_> = select.descendent_elements().filter(|it| it.value().name() == "option").collect();
    let label = |option: &ElementRef| option.attr("label").map_or_else(|| option.text().collect(), str::to_owned);
    let rows = select.attr("size").and_then(|size| size.trim().parse::<u32>().ok());
    if rows.map_or(select.attr("multiple").is_some(), |rows| rows > 1) {
        let marked =
            |option: &ElementRef| format!("{} {}", check_box(option.attr("selected").is_some()), label(option));
        return options.iter().map(marked).collect::<Vec<_>>().join(" ");
    }
    let selected = options.iter().rfind(|option| option.attr("selected").is_some());
    let shown = selected.or_else(|| options.iter().find(|option| option.attr("disabled").is_none()));
    shown.map(label).unwrap_or_default().trim().to_owned()
}

/// An element's width or height in points, where the page states it.
pub fn size(element: ElementRef, css: &Declarations, side: &'static str) -> Option<f32> {
    css.get(side).or(element.attr(side)).and_then(length::points)
}

fn picture(element: ElementRef, css: &Declarations) -> Option<Piece> {
    let (width, height) = (size(element, css, "width"), size(element, css, "height"));
    let names =
        ["class", "src"].map(|name| element.attr(name).filter(|it| !it.starts_with("data:")).unwrap_or_default());
    let is_named_icon = names.map(str::to_lowercase).iter().any(|name| name.contains("icon") || name.contains("flag"));
    // A research service leaves the size of its flags to a style sheet that is not in the file.
    if width.is_none() && is_named_icon {
        return Some(Piece::StandIn(StandIn::Icon));
    }
    StandIn::for_picture(width, height).map(Piece::StandIn)
}
