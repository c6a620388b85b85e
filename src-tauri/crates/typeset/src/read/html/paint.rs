//! Colours as CSS writes them.

use super::css::components;
use crate::colour::Rgb;

/// A colour and how opaque it is, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint(pub Rgb, pub f32);

impl Paint {
    pub const CLEAR: Self = Self(Rgb::BLACK, 0.0);

    pub fn over(self, ground: Rgb) -> Rgb {
        ground.mixed(self.0, self.1)
    }

    /// `current` is the colour of the element's type, where that is known.
    pub fn parse(value: &str, current: Option<Self>) -> Option<Self> {
        match value {
            "transparent" => Some(Self::CLEAR),
            "currentcolor" => current,
            "canvas" | "window" => Some(Self(Rgb::WHITE, 1.0)),
            "canvastext" | "windowtext" => Some(Self(Rgb::BLACK, 1.0)),
            _ => match value.strip_prefix('#') {
                Some(hex) => {
                    let (red, green, blue, opacity) = cssparser::color::parse_hash_color(hex.as_bytes()).ok()?;
                    Some(Self(Rgb([red, green, blue]), opacity))
                }
                None => Rgb::from_name(value).map(|colour| Self(colour, 1.0)).or_else(|| function(value)),
            },
        }
    }

    /// An attribute such as `bgcolor`, which may leave out the "#".
    pub fn of_attribute(value: &str) -> Option<Self> {
        let value = value.trim().to_lowercase();
        Self::parse(&value, None).or_else(|| Some(Self(Rgb::from_hex(&value)?, 1.0)))
    }

    /// The colour of a gradient whose stops are all alike, which is a way of drawing a bar.
    pub fn of_flat_gradient(value: &str, current: Option<Self>) -> Option<Self> {
        let (_, stops) = value.split_once("gradient(")?;
        let mut stops = components(stops.strip_suffix(')')?).into_iter().filter_map(|stop| Self::parse(stop, current));
        let first = stops.next()?;
        stops.all(|stop| stop.0.blends_with(first.0) && stop.1 == first.1).then_some(first)
    }
}

fn function(value: &str) -> Option<Paint> {
    let (name, arguments) = value.strip_suffix(')')?.split_once('(')?;
    let arguments: Vec<_> = arguments.split([',', ' ', '/']).filter(|argument| !argument.is_empty()).collect();
    // Each argument as a share of the most that it can be.
    let share = |index: usize, most: f32| {
        let argument = arguments.get(index)?.trim_end_matches("deg");
        let (number, most) = argument.strip_suffix('%').map_or((argument, most), |percent| (percent, 100.0));
        Some(number.parse::<f32>().ok()? / most)
    };
    let channels = match name {
        "rgb" | "rgba" => [share(0, 255.0)?, share(1, 255.0)?, share(2, 255.0)?],
        "hsl" | "hsla" => from_hue(share(0, 360.0)?, share(1, 100.0)?, share(2, 100.0)?),
        _ => return None,
    };
    Some(Paint(Rgb(channels.map(|channel| (channel * 255.0).round() as u8)), share(3, 1.0).unwrap_or(1.0)))
}

/// The formula of CSS Color 4, with the hue as a share of the circle.
fn from_hue(hue: f32, saturation: f32, lightness: f32) -> [f32; 3] {
    [0.0, 8.0, 4.0].map(|start: f32| {
        let step = (start + hue * 12.0).rem_euclid(12.0);
        lightness - saturation * lightness.min(1.0 - lightness) * (step - 3.0).min(9.0 - step).clamp(-1.0, 1.0)
    })
}
