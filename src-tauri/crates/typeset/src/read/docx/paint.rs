//! The colours that a Word file names, outright or through its theme.

use std::collections::HashMap;

use roxmltree::Node;

use super::package::Xml;
use crate::colour::{Rgb, Shading};

/// The colour of type.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Automatic,
    Colour(Rgb),
    Clear,
}

pub struct Theme<'a> {
    colours: HashMap<&'a str, Rgb>,
    /// The settings' `clrSchemeMapping`, which may swap light and dark.
    mapping: Option<Node<'a, 'a>>,
}

impl<'a> Theme<'a> {
    pub fn of(theme: Node<'a, 'a>, settings: Node<'a, 'a>) -> Self {
        let colours = HashMap::from([("dk1", Rgb::BLACK), ("lt1", Rgb::WHITE)]);
        let mut own = Self { colours, mapping: settings.child("clrSchemeMapping") };
        let scheme = theme.child("themeElements").and_then(|elements| elements.child("clrScheme"));
        for entry in scheme.iter().flat_map(Node::children) {
            if let Some((colour, _)) = own.drawn(entry) {
                own.colours.insert(entry.name(), colour);
            }
        }
        own
    }

    fn named(&self, name: &str) -> Option<Rgb> {
        let mapped = |role, usual| self.mapping.and_then(|mapping| mapping.get(role)).unwrap_or(usual);
        let name = match name {
            "text1" | "tx1" => mapped("t1", "dark1"),
            "text2" | "tx2" => mapped("t2", "dark2"),
            "background1" | "bg1" => mapped("bg1", "light1"),
            "background2" | "bg2" => mapped("bg2", "light2"),
            other => other,
        };
        let name = match name {
            "dark1" => "dk1",
            "dark2" => "dk2",
            "light1" => "lt1",
            "light2" => "lt2",
            "hyperlink" => "hlink",
            "followedHyperlink" => "folHlink",
            other => other,
        };
        self.colours.get(name).copied()
    }

    /// A colour given by attributes. The theme's outranks the plain one.
    fn stated(&self, node: Node, [plain, themed, tint, shade]: [&str; 4]) -> Option<Rgb> {
        let share = |name| Some(f32::from(u8::from_str_radix(node.get(name)?, 16).ok()?) / 255.0);
        let Some(colour) = node.get(themed).and_then(|name| self.named(name)) else {
            return node.get(plain).and_then(|value| Rgb::from_hex(value).or_else(|| Rgb::from_name(value)));
        };
        Some(match (share(tint), share(shade)) {
            (Some(tint), _) => colour.relit(tint, 1.0 - tint),
            (None, Some(shade)) => colour.relit(shade, 0.0),
            (None, None) => colour,
        })
    }

    /// The `color` of a shading's pattern or of the page.
    pub fn colour(&self, node: Node) -> Option<Rgb> {
        self.stated(node, ["color", "themeColor", "themeTint", "themeShade"])
    }

    /// What a run's properties say of its type's colour. A text effect outranks the plain colour.
    pub fn ink(&self, run: Node) -> Option<Ink> {
        if let Some(effect) = run.child("textFill") {
            let is_outlined = run.child("textOutline").is_some_and(|line| line.child("solidFill").is_some());
            match effect.child("solidFill").and_then(|fill| self.drawn(fill)) {
                // Here Word writes how transparent the colour is, where a shape has how opaque.
                Some((_, clearness)) if clearness > 0.9 && has(effect, "alpha") => return Some(Ink::Clear),
                Some((colour, _)) => return Some(Ink::Colour(colour)),
                None if effect.child("noFill").is_some() && !is_outlined => return Some(Ink::Clear),
                None => {}
            }
        }
        let colour = self.stated(run.child("color")?, ["val", "themeColor", "themeTint", "themeShade"]);
        Some(colour.map_or(Ink::Automatic, Ink::Colour))
    }

    /// The shading among the properties of a run, paragraph, cell, row or table.
    pub fn shading(&self, properties: Option<Node>) -> Option<Shading> {
        let shading = properties?.child("shd")?;
        let percent = match shading.get("val").unwrap_or("clear") {
            "nil" => return Some(Shading::default()),
            "clear" => 0,
            "solid" => 100,
            hatching if hatching.starts_with("thin") => 25,
            other => other.strip_prefix("pct").and_then(|percent| percent.parse().ok()).unwrap_or(50),
        };
        let fill = self.stated(shading, ["fill", "themeFill", "themeFillTint", "themeFillShade"]);
        Some(Shading { fill, pattern: self.colour(shading), percent })
    }

    /// The colour that a drawing's element holds, and how opaque it is.
    pub fn drawn(&self, holder: Node) -> Option<(Rgb, f32)> {
        let node = holder.first_element_child()?;
        let share = |name| Some(thousandths(node.value(name)?)? / 100.0);
        let colour = match node.name() {
            "srgbClr" => Rgb::from_hex(node.get("val")?)?,
            "schemeClr" => self.named(node.get("val")?)?,
            "prstClr" => Rgb::from_name(node.get("val")?)?,
            "sysClr" if node.get("lastClr").is_some() => Rgb::from_hex(node.get("lastClr")?)?,
            "sysClr" if node.get("val") == Some("window") => Rgb::WHITE,
            "sysClr" => Rgb::BLACK,
            _ => return None,
        };
        let colour = colour.relit(share("lumMod").unwrap_or(1.0), share("lumOff").unwrap_or(0.0));
        Some((colour, share("alpha").unwrap_or(1.0)))
    }
}

/// A percentage, which drawings write as "50%" or as 50000.
fn thousandths(value: &str) -> Option<f32> {
    match value.strip_suffix('%') {
        Some(percent) => percent.parse().ok(),
        None => Some(value.parse::<f32>().ok()? / 1000.0),
    }
}

fn has(node: Node, name: &str) -> bool {
    node.descendants().take(16).any(|inner| inner.name() == name)
}

/// One of the sixteen highlighter pens.
pub fn highlight(name: &str) -> Option<Rgb> {
    match name {
        "green" => Some(Rgb([0, 255, 0])),
        "darkBlue" => Some(Rgb([0, 0, 128])),
        "darkGreen" => Some(Rgb([0, 128, 0])),
        "darkYellow" => Some(Rgb([128, 128, 0])),
        "darkGray" => Some(Rgb([128; 3])),
        "lightGray" => Some(Rgb([192; 3])),
        other => Rgb::from_name(other),
    }
}
