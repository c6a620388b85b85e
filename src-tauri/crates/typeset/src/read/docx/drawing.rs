//! Pictures and shapes, in both of Word's notations: where each stands, and what it may hide.

use roxmltree::Node;

use super::package::Xml;
use super::paint::Theme;
use crate::colour::Rgb;
use crate::read::length;
use crate::survey::{Effect, Float, OPAQUE, Origin, Sheet, THICK_LINE};

const UNITS_PER_POINT: f32 = 12_700.0;
/// The elements of the older notation that draw something.
const OLDER_SHAPES: [&str; 10] =
    ["arc", "curve", "group", "image", "line", "oval", "polyline", "rect", "roundrect", "shape"];

pub enum Placing {
    /// It stands in the line, at this width and height in points.
    Inline(Option<f32>, Option<f32>),
    Floating(Float),
    Hidden,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Clear,
    Colour(Rgb),
    /// A picture or a gradient.
    Varied,
}

/// `None` if the element is not the top of a drawing.
pub fn placing(node: Node, theme: &Theme, sheet: &Sheet) -> Option<Placing> {
    match node.name() {
        "inline" | "anchor" => Some(newer(node, theme, sheet)),
        _ if is_older_shape(node) => Some(older(node, sheet)),
        _ => None,
    }
}

fn is_older_shape(node: Node) -> bool {
    OLDER_SHAPES.contains(&node.name())
}

/// The parts of a drawing, without going into its text boxes.
fn parts<'a>(drawing: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let (mut found, mut waiting) = (Vec::new(), vec![drawing]);
    while let Some(node) = waiting.pop() {
        found.push(node);
        if node.name() != "txbxContent" {
            waiting.extend(node.children().filter(Node::is_element));
        }
    }
    found
}

pub fn has_words(drawing: Node) -> bool {
    let is_word = |node: Node| node.name() == "t" && node.text().is_some_and(|text| !text.trim().is_empty());
    parts(drawing).into_iter().any(|part| part.name() == "txbxContent" && part.descendants().any(is_word))
}

/// The fill of one shape, in either notation.
pub fn fill(shape: Node, theme: &Theme) -> Fill {
    match shape.name() {
        "wsp" => newer_fill(shape, theme),
        "pic" | "contentPart" | "chart" | "relIds" => Fill::Varied,
        _ if is_older_shape(shape) => older_fill(shape),
        _ => Fill::Clear,
    }
}

/// The colour that a shape's style gives to type of no stated colour.
pub fn styled_ink(shape: Node, theme: &Theme) -> Option<Rgb> {
    Some(theme.drawn(shape.child("style")?.child("fontRef")?)?.0)
}

fn effect(fills: &[Fill], has_thick_line: bool, is_behind: bool, is_wrapped: bool) -> Effect {
    let colours = fills.iter().filter_map(|fill| match fill {
        Fill::Colour(colour) => Some(*colour),
        Fill::Clear | Fill::Varied => None,
    });
    if is_wrapped {
        Effect::PushesAside
    } else if is_behind {
        // Of a group's colours, the darkest is the likeliest to hide type.
        colours
            .min_by_key(|colour| colour.0.map(u16::from).iter().sum::<u16>())
            .map_or(Effect::None, Effect::LiesBehind)
    } else if has_thick_line || fills.iter().any(|fill| *fill != Fill::Clear) {
        Effect::Covers
    } else {
        Effect::None
    }
}

fn newer(drawing: Node, theme: &Theme, sheet: &Sheet) -> Placing {
    let points = |value: Option<&str>| Some(value?.trim().parse::<i64>().ok()? as f32 / UNITS_PER_POINT);
    let extent = |name| points(drawing.child("extent")?.get(name));
    if drawing.child("docPr").is_some_and(|properties| is_true(properties.get("hidden"))) {
        return Placing::Hidden;
    }
    if drawing.name() == "inline" {
        return Placing::Inline(extent("cx"), extent("cy"));
    }
    let (width, height) = (extent("cx").unwrap_or(sheet.width), extent("cy").unwrap_or(sheet.height));
    let position = |name, size: Option<f32>| {
        let position = drawing.child(name).filter(|_| !is_true(drawing.get("simplePos")))?;
        let origin = origin(position.get("relativeFrom")?)?;
        match position.child("align") {
            Some(align) => aligned(origin, align.text()?, size?, sheet),
            None => Some((origin, points(position.child("posOffset")?.text())?)),
        }
    };
    let parts = parts(drawing);
    let fills: Vec<_> = parts.iter().map(|part| fill(*part, theme)).collect();
    let outlines = parts.iter().filter(|part| part.name() == "ln" && part.child("noFill").is_none());
    let line = outlines.filter_map(|line| points(line.get("w"))).fold(0.0, f32::max);
    let is_wrapped = drawing.children().any(|child| child.name().starts_with("wrap") && child.name() != "wrapNone");
    let mut float = Float {
        left: position("positionH", None),
        top: position("positionV", Some(height)),
        width,
        height,
        effect: effect(&fills, line >= THICK_LINE, is_true(drawing.get("behindDoc")), is_wrapped),
        has_words: has_words(drawing),
    };
    float.grow(line, line);
    let turn = parts.iter().filter(|part| part.name() == "xfrm").find_map(|part| part.get("rot")?.parse::<i32>().ok());
    float.turn(turn.unwrap_or(0) as f32 / 60_000.0);
    Placing::Floating(float)
}

fn newer_fill(shape: Node, theme: &Theme) -> Fill {
    let solid = |holder| match theme.drawn(holder) {
        Some((_, opacity)) if opacity < OPAQUE => Fill::Clear,
        Some((colour, _)) => Fill::Colour(colour),
        None => Fill::Varied,
    };
    for property in shape.child("spPr").iter().flat_map(Node::children) {
        match property.name() {
            "prstGeom" if property.get("prst").is_some_and(|it| it == "line" || it.contains("Connector")) => {
                return Fill::Clear;
            }
            "noFill" => return Fill::Clear,
            "solidFill" => return solid(property),
            "gradFill" | "blipFill" | "pattFill" | "grpFill" => return Fill::Varied,
            _ => {}
        }
    }
    let styled = shape.child("style").and_then(|style| style.child("fillRef"));
    styled.filter(|reference| reference.get("idx") != Some("0")).map_or(Fill::Clear, solid)
}

fn older(shape: Node, sheet: &Sheet) -> Placing {
    let style = shape.get("style").unwrap_or_default();
    let value = |name: &str| {
        let mut declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.find(|(property, _)| property.trim() == name).map(|(_, value)| value.trim())
    };
    let points = |name| value(name).and_then(length::points);
    if value("visibility") == Some("hidden") {
        return Placing::Hidden;
    }
    if value("position") != Some("absolute") {
        let height = if is_true(shape.get("hr")) { Some(0.0) } else { points("height") };
        return Placing::Inline(points("width"), height);
    }
    let ends = line_ends(shape);
    let width = ends.map(|[x, _, to, _]| (to - x).abs()).or(points("width")).unwrap_or(sheet.width);
    let height = ends.map(|[_, y, _, to]| (to - y).abs()).or(points("height")).unwrap_or(sheet.height);
    let position = |[edge, margin, align, relative]: [&'static str; 4], start: f32, size: Option<f32>| {
        let origin = origin(value(relative).unwrap_or("text"))?;
        match value(align) {
            None | Some("absolute") => {
                Some((origin, start + points(edge).unwrap_or(0.0) + points(margin).unwrap_or(0.0)))
            }
            Some(align) => aligned(origin, align, size?, sheet),
        }
    };
    let (x, y) = ends.map_or((0.0, 0.0), |[x, y, to_x, to_y]| (x.min(to_x), y.min(to_y)));
    let parts: Vec<_> = parts(shape).into_iter().filter(|part| is_older_shape(*part)).collect();
    let fills: Vec<_> = parts.iter().map(|part| older_fill(*part)).collect();
    let outlined = parts.iter().filter(|part| !is_false(part.get("stroked")));
    let line = outlined.filter_map(|part| length::points(part.get("strokeweight")?)).fold(0.0, f32::max);
    let is_behind = value("z-index").is_some_and(|index| index.starts_with('-'));
    let is_wrapped = shape.child("wrap").and_then(|wrap| wrap.get("type")).is_some_and(|kind| kind != "none");
    let across = ["left", "margin-left", "mso-position-horizontal", "mso-position-horizontal-relative"];
    let down = ["top", "margin-top", "mso-position-vertical", "mso-position-vertical-relative"];
    let mut float = Float {
        left: position(across, x, None),
        top: position(down, y, Some(height)),
        width,
        height,
        effect: effect(&fills, line >= THICK_LINE, is_behind, is_wrapped),
        has_words: has_words(shape),
    };
    float.grow(line, line);
    float.turn(value("rotation").and_then(|degrees| degrees.parse::<i16>().ok()).map_or(0.0, f32::from));
    Placing::Floating(float)
}

fn line_ends(line: Node) -> Option<[f32; 4]> {
    let (from, to) = (line.get("from")?.split_once(',')?, line.get("to")?.split_once(',')?);
    Some([length::points(from.0)?, length::points(from.1)?, length::points(to.0)?, length::points(to.1)?])
}

/// An older shape is filled with white unless it says otherwise.
fn older_fill(shape: Node) -> Fill {
    let detail = |name| shape.child("fill")?.get(name);
    let opacity = detail("opacity").and_then(|value| match value.strip_suffix('f') {
        Some(fraction) => Some(fraction.parse::<f32>().ok()? / 65_536.0),
        None => value.parse().ok(),
    });
    // Type 32 is a straight connector.
    let is_line = matches!(shape.name(), "line" | "group") || shape.get("type") == Some("#_x0000_t32");
    if shape.name() == "image" || shape.child("imagedata").is_some() {
        return Fill::Varied;
    }
    if is_line || is_false(shape.get("filled")) || is_false(detail("on")) || opacity.is_some_and(|it| it < OPAQUE) {
        return Fill::Clear;
    }
    // A colour may be followed by its place in the theme: "black [3213]".
    match detail("color").or(shape.get("fillcolor")).and_then(|colour| colour.split_whitespace().next()) {
        None | Some("window") => Fill::Colour(Rgb::WHITE),
        Some("windowText") => Fill::Colour(Rgb::BLACK),
        Some(colour) => Rgb::from_name(colour).or_else(|| Rgb::from_hex(colour)).map_or(Fill::Varied, Fill::Colour),
    }
}

fn origin(name: &str) -> Option<Origin> {
    match name {
        "page" | "leftMargin" | "topMargin" | "left-margin-area" | "top-margin-area" => Some(Origin::Page),
        "margin" => Some(Origin::Margin),
        "paragraph" | "column" | "text" => Some(Origin::Paragraph),
        "line" | "character" | "char" => Some(Origin::Line),
        _ => None,
    }
}

/// The offset of a shape that is set against the top or foot of the page or its margins, or midway.
fn aligned(origin: Origin, align: &str, size: f32, sheet: &Sheet) -> Option<(Origin, f32)> {
    let room = match origin {
        Origin::Page => sheet.height,
        Origin::Margin => sheet.height - sheet.top - sheet.bottom,
        Origin::Paragraph | Origin::Line => 0.0,
    };
    match align {
        "top" => Some((origin, 0.0)),
        "center" => Some((origin, (room - size) / 2.0)),
        "bottom" => Some((origin, room - size)),
        _ => None,
    }
}

fn is_true(value: Option<&str>) -> bool {
    matches!(value, Some("1" | "t" | "true" | "on"))
}

fn is_false(value: Option<&str>) -> bool {
    matches!(value, Some("0" | "f" | "false" | "off"))
}

/// The page of a section.
pub fn sheet(section: Node) -> Sheet {
    let usual = Sheet::default();
    let points = |element, name, usual| {
        let twips = section.child(element).and_then(|node| node.get(name)?.parse::<i32>().ok());
        twips.map_or(usual, |twips| length::from_twips(twips).abs())
    };
    Sheet {
        width: points("pgSz", "w", usual.width),
        height: points("pgSz", "h", usual.height),
        left: points("pgMar", "left", usual.left),
        right: points("pgMar", "right", usual.right),
        top: points("pgMar", "top", usual.top),
        bottom: points("pgMar", "bottom", usual.bottom),
        columns: section.child("cols").and_then(|columns| columns.get("num")?.parse().ok()).unwrap_or(1),
    }
}
