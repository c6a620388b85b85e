//! The parts of a field, and the choice in a drop-down or check box.

use super::Reader;
use super::state::Destination;
use crate::builder::{Pen, Sight};
use crate::read::fields::Form;

/// The value of `\ffres` in a form field that has not been changed from its default.
const UNCHANGED: i32 = 25;

impl Reader<'_> {
    pub(super) fn field(&mut self, word: &str, amount: i32) {
        let choice = usize::try_from(amount).ok();
        match (word, self.fields.form()) {
            ("field", _) => {
                let pen = Pen { sight: Sight::Words, ..self.pen() };
                // Fields end with their group, so a second in one group is no new field.
                if self.field_depths.last() != Some(&self.outer.len()) {
                    self.fields.begin(Form::default(), pen);
                    self.field_depths.push(self.outer.len());
                }
            }
            ("fldinst", _) => self.state.destination = Destination::Instruction,
            ("fldrslt", _) => {
                self.settle_field();
                self.fields.separate(self.builder);
            }
            ("ffl", _) => self.state.destination = Destination::Entry,
            ("ffdeftext", _) => self.state.destination = Destination::DefaultText,
            ("ffres", Some(form)) => form.chosen = choice.filter(|_| amount != UNCHANGED),
            ("ffdefres", Some(form)) => form.default = choice,
            _ => {}
        }
    }

    /// A field may be the first thing in its cell.
    pub(super) fn settle_field(&mut self) {
        if self.state.destination == Destination::Body && !self.state.is_removed() {
            self.settle_table();
        }
    }
}
