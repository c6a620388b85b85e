//! Colours, only so far as they decide whether type can be read.

/// Colours whose channels all differ by no more than this cannot be told apart at reading size.
const ALIKE: u8 = 0x24;
/// A colour with no channel above this is black, or too near it to be read against black.
const DARK: u8 = 0x40;
/// Below this ratio of brightness, black type is lost on a deep colour such as navy.
const LEAST_CONTRAST: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// "RRGGBB" or "RGB", with or without a "#".
    pub fn from_hex(hex: &str) -> Option<Self> {
        let (red, green, blue, _) = cssparser::color::parse_hash_color(hex.trim_start_matches('#').as_bytes()).ok()?;
        Some(Self([red, green, blue]))
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let (red, green, blue) = cssparser::color::parse_named_color(name).ok()?;
        Some(Self([red, green, blue]))
    }

    /// This colour with a share of another laid over it, from 0 to 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |index: usize| f32::from(self.0[index]) * (1.0 - share) + f32::from(other.0[index]) * share;
        Self(std::array::from_fn(|index| mix(index).round() as u8))
    }

    /// The same hue with its lightness scaled and then raised, which is how Office shades and tints a theme's colour.
    pub fn relit(self, scale: f32, raise: f32) -> Self {
        let channels = self.0.map(|channel| f32::from(channel) / 255.0);
        let (least, most) = (channels.into_iter().fold(1.0, f32::min), channels.into_iter().fold(0.0, f32::max));
        let old = (least + most) / 2.0;
        let new = (old * scale + raise).clamp(0.0, 1.0);
        let room = |lightness: f32| 1.0 - (2.0 * lightness - 1.0).abs();
        let spread = if room(old) > 0.0 { room(new) / room(old) } else { 0.0 };
        Self(channels.map(|channel| ((new + (channel - old) * spread) * 255.0).round() as u8))
    }

    pub fn is_dark(self) -> bool {
        self.0.into_iter().all(|channel| channel <= DARK)
    }

    /// Whether type of one colour is lost on a ground of the other.
    pub fn blends_with(self, other: Self) -> bool {
        if self.0.into_iter().zip(other.0).all(|(own, others)| own.abs_diff(others) <= ALIKE) {
            return true;
        }
        match (self.is_dark(), other.is_dark()) {
            (true, true) => true,
            (false, false) => false,
            _ => {
                let (own, others) = (self.brightness() + 0.05, other.brightness() + 0.05);
                own.max(others) / own.min(others) < LEAST_CONTRAST
            }
        }
    }

    /// Relative luminance, near enough.
    fn brightness(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| (f32::from(channel) / 255.0).powi(2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The colour that Word gives to type of no stated colour on this ground.
    pub fn automatic_ink(self) -> Self {
        if self.blends_with(Self::BLACK) { Self::WHITE } else { Self::BLACK }
    }
}

/// Word's shading: a pattern of one colour over a fill of another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shading {
    pub fill: Option<Rgb>,
    /// Black, if not stated.
    pub pattern: Option<Rgb>,
    /// How much of the fill the pattern covers.
    pub percent: u8,
}

impl Shading {
    pub fn over(self, ground: Rgb) -> Rgb {
        let fill = self.fill.unwrap_or(ground);
        if self.percent == 0 {
            return fill;
        }
        fill.mixed(self.pattern.unwrap_or(Rgb::BLACK), f32::from(self.percent) / 100.0)
    }
}
