//! Drop-downs and check boxes, whose choice may be stored only among their properties.

use roxmltree::Node;

use super::package::Xml;
use super::{Place, Reader};
use crate::Error;
use crate::builder::Pen;
use crate::read::fields::{Form, check_box};

/// The state of a form field, from the mark that begins it.
pub fn form(begin: Node) -> Form {
    let mut form = Form::default();
    let Some(data) = begin.child("ffData") else { return form };
    if let Some(list) = data.child("ddList") {
        form.entries = list.all("listEntry").map(|entry| entry.get("val").unwrap_or_default().to_owned()).collect();
        (form.chosen, form.default) = (list.number("result"), list.number("default"));
    }
    if let Some(check_box) = data.child("checkBox") {
        form.chosen = check_box.switch("checked").map(usize::from);
        form.default = check_box.switch("default").map(usize::from);
    }
    if let Some(text) = data.child("textInput").and_then(|input| input.value("default")) {
        form.default_text = text.to_owned();
    }
    form
}

impl<'a> Reader<'a> {
    pub(super) fn simple_field(&mut self, field: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let pen = self.first_pen(field.child("r"), place);
        self.fields.begin(form(field), pen);
        self.fields.instruct(field.get("instr").unwrap_or_default(), pen);
        self.fields.separate(self.builder);
        self.children(field, place)?;
        self.fields.end(self.builder);
        Ok(())
    }

    /// A control holds what it shows. One that another program left empty shows its choice.
    pub(super) fn content_control(&mut self, control: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let before = self.builder.progress();
        self.children(control, place)?;
        let properties = control.child("sdtPr");
        if self.builder.progress() == before
            && !self.fields.is_silent()
            && let Some(choice) = properties.and_then(choice)
        {
            let pen = self.first_pen(properties, place);
            self.builder.write(choice, Pen { font: None, ..pen });
        }
        Ok(())
    }

    fn first_pen(&self, owner: Option<Node<'a, 'a>>, place: Place) -> Pen {
        place.pen(&self.styles.run(owner.and_then(|owner| owner.child("rPr")), self.format))
    }
}

fn choice<'a>(properties: Node<'a, 'a>) -> Option<&'a str> {
    if let Some(state) = properties.child("checkbox") {
        return Some(check_box(state.switch("checked") == Some(true)));
    }
    let list = properties.child("dropDownList").or(properties.child("comboBox"))?;
    let value = list.get("lastValue")?;
    let item = list.all("listItem").find(|item| item.get("value") == Some(value));
    Some(item.and_then(|item| item.get("displayText")).unwrap_or(value))
}
