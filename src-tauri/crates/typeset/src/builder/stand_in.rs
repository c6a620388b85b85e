//! Placeholders for what cannot be laid out. Leaving such a thing out would join the words on either side.

use super::Builder;
use crate::model::{ICON, Style};

/// The largest picture, in points, that is about one letter wide: a research service's flag or arrow.
const ICON_WIDTH: f32 = 16.0;
const ICON_HEIGHT: f32 = 20.0;
/// A picture no thicker than this is a rule or a spacer.
const HAIRLINE: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StandIn {
    Icon,
    /// A form's empty field.
    Blank,
    /// A text box that stands in the line. Its words follow the paragraph.
    TextBox,
    Picture,
    Equation,
    /// What a program would work out on opening the file.
    Field,
}

impl StandIn {
    /// For a picture of this size in points, where that is known.
    pub fn for_picture(width: Option<f32>, height: Option<f32>) -> Option<Self> {
        let is_thin = |length: Option<f32>| length.is_some_and(|length| length <= HAIRLINE);
        let is_small = width.is_some_and(|it| it <= ICON_WIDTH) && height.is_none_or(|it| it <= ICON_HEIGHT);
        match (is_thin(width), is_thin(height), is_small) {
            (true, ..) | (_, true, false) => None,
            (.., true) => Some(Self::Icon),
            _ => Some(Self::Picture),
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Icon => ICON,
            Self::Blank => "[blank]",
            Self::TextBox => "[text box]",
            Self::Picture => "[picture]",
            Self::Equation => "[equation]",
            Self::Field => "[field]",
        }
    }
}

/// A placeholder that is set only if a word follows in its paragraph, and the space before it.
#[derive(Clone, Copy)]
pub(super) struct Waiting(StandIn, Option<(char, Style)>);

impl Builder {
    pub fn stand_in(&mut self, stand_in: StandIn) {
        self.text_bytes += stand_in.label().len();
        match stand_in {
            _ if self.is_full() => {}
            StandIn::Icon | StandIn::Blank | StandIn::TextBox if self.flow.open.text.is_empty() => {}
            StandIn::Icon | StandIn::Blank | StandIn::TextBox => {
                let space = self.flow.space.take();
                self.flow.waiting = Some(match self.flow.waiting {
                    Some(Waiting(earlier, before)) => Waiting(earlier.max(stand_in), before.or(space)),
                    None => Waiting(stand_in, space),
                });
            }
            // A crest or letterhead at the very top parts no words.
            StandIn::Picture if self.ledger.is_blank() => {}
            _ => self.set(stand_in),
        }
    }

    /// A word has come, so whatever was waiting for one is between words.
    pub(super) fn set_waiting(&mut self) {
        if let Some(Waiting(stand_in, before)) = self.flow.waiting.take() {
            let after = std::mem::replace(&mut self.flow.space, before);
            self.set(stand_in);
            self.flow.space = after;
        }
    }

    fn set(&mut self, stand_in: StandIn) {
        let style = Style { italic: true, icon: stand_in == StandIn::Icon, ..Style::default() };
        stand_in.label().chars().for_each(|character| self.character(character, style));
    }
}
