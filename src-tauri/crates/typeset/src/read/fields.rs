//! Word's fields, in DOCX and RTF alike. Most store what they last showed, but Word draws some afresh each time.

use crate::builder::{Builder, Pen, Sight, StandIn};
use crate::symbols::SymbolFont;

/// Only the start of an instruction says what is shown.
const LONGEST_INSTRUCTION: usize = 2000;
/// These show something, so one with no stored result needs a placeholder.
#[rustfmt::skip]
const ALWAYS_SHOWN: [&str; 18] = [
    "=", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "CREATEDATE", "DATE", "EMBED", "INCLUDEPICTURE", "INCLUDETEXT",
    "LISTNUM", "NOTEREF", "NUMPAGES", "PAGE", "PAGEREF", "QUOTE", "REF", "SAVEDATE", "TIME",
];

/// The state of a drop-down, a check box or a text field.
#[derive(Default)]
pub struct Form {
    pub entries: Vec<String>,
    /// The place of an entry, or 1 for a checked box.
    pub chosen: Option<usize>,
    pub default: Option<usize>,
    pub default_text: String,
}

struct Field {
    instruction: String,
    form: Form,
    pen: Pen,
    /// How far the builder had come when the stored result began.
    result_from: Option<usize>,
    /// What is read now is not shown: it is the instruction, or a result that Word would replace.
    is_silent: bool,
    in_silent_field: bool,
}

/// The fields that are open, outermost first.
#[derive(Default)]
pub struct Fields(Vec<Field>);

impl Fields {
    pub fn is_silent(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_silent || field.in_silent_field)
    }

    pub fn begin(&mut self, form: Form, pen: Pen) {
        let in_silent_field = self.is_silent();
        self.0.push(Field {
            instruction: String::new(),
            form,
            pen,
            result_from: None,
            is_silent: true,
            in_silent_field,
        });
    }

    pub fn form(&mut self) -> Option<&mut Form> {
        self.0.last_mut().map(|field| &mut field.form)
    }

    pub fn instruct(&mut self, text: &str, pen: Pen) {
        let Some(field) = self.0.last_mut().filter(|field| field.result_from.is_none()) else { return };
        // A field is drawn in the type of its first word.
        if field.instruction.trim().is_empty() {
            let mut pen = Pen { sight: pen.sight.max(field.pen.sight), ..pen };
            pen.style.struck |= field.pen.style.struck;
            field.pen = pen;
        }
        if field.instruction.len() < LONGEST_INSTRUCTION {
            field.instruction.push_str(text);
        }
    }

    /// The instruction ends, and the stored result begins.
    pub fn separate(&mut self, builder: &mut Builder) {
        if let Some(field) = self.0.last_mut().filter(|field| field.result_from.is_none()) {
            field.is_silent = !field.in_silent_field && field.draw(builder);
            field.result_from = Some(builder.progress());
        }
    }

    pub fn end(&mut self, builder: &mut Builder) {
        self.separate(builder);
        let is_silent = self.is_silent();
        let Some(field) = self.0.pop() else { return };
        if is_silent || field.result_from != Some(builder.progress()) {
            return;
        }
        match field.name().as_str() {
            "FORMTEXT" => builder.write(&field.form.default_text, field.pen),
            name if ALWAYS_SHOWN.contains(&name) => field.stand_in(StandIn::Field, builder),
            _ => {}
        }
    }
}

impl Field {
    fn name(&self) -> String {
        let instruction = self.instruction.trim_start();
        if instruction.starts_with('=') {
            return "=".into();
        }
        instruction.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_ascii_uppercase()
    }

    fn stand_in(&self, stand_in: StandIn, builder: &mut Builder) {
        if self.pen.sight != Sight::Nothing {
            builder.stand_in(stand_in);
        }
    }

    /// Writes a field that Word draws from its instruction, and says whether this is one.
    fn draw(&self, builder: &mut Builder) -> bool {
        let chosen = self.form.chosen.or(self.form.default).unwrap_or(0);
        match self.name().as_str() {
            "FORMDROPDOWN" if self.form.entries.is_empty() => return false,
            "FORMDROPDOWN" => match self.form.entries.get(chosen) {
                Some(entry) => builder.write(entry, self.pen),
                None => self.stand_in(StandIn::Field, builder),
            },
            "FORMCHECKBOX" => builder.write(check_box(chosen != 0), Pen { font: None, ..self.pen }),
            "SYMBOL" => match symbol(&self.instruction, self.pen) {
                Some((character, pen)) => builder.write(&character.to_string(), pen),
                None => self.stand_in(StandIn::Field, builder),
            },
            "EQ" => self.stand_in(StandIn::Equation, builder),
            "MACROBUTTON" | "GOTOBUTTON" => {
                let label: Vec<_> = self.instruction.split_whitespace().skip(2).collect();
                builder.write(&label.join(" "), self.pen);
            }
            _ => return false,
        }
        true
    }
}

pub fn check_box(is_checked: bool) -> &'static str {
    if is_checked { "☒" } else { "☐" }
}

/// The character of `SYMBOL 167 \f "Times New Roman"`, and the pen with its font.
fn symbol(instruction: &str, mut pen: Pen) -> Option<(char, Pen)> {
    let mut parts = instruction.split('\\');
    let code = parts.next()?.split_whitespace().nth(1)?.to_ascii_lowercase();
    let code = match code.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => code.parse().ok()?,
    };
    let mut is_unicode = code > 0xFF;
    for switch in parts {
        match switch.split_at_checked(1) {
            Some(("f" | "F", font)) => pen.font = SymbolFont::named(font),
            Some(("u" | "U", _)) => is_unicode = true,
            Some(("j" | "J", _)) => return None,
            _ => {}
        }
    }
    if is_unicode || pen.font.is_some() {
        return Some((char::from_u32(code)?, pen));
    }
    Some((encoding_rs::WINDOWS_1252.decode(&[code as u8]).0.chars().next()?, pen))
}
