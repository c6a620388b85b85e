//! An image's caption: a citation to the place where the words were found, whatever the pinpoint said.

use std::fmt;

use crate::{Part, Passage, Source};

#[derive(Clone, Debug, Default)]
pub struct Caption {
    /// Such as "Arizona v. Gant, slip op. at 11" or "Ames Dep. 45:3-9".
    pub cite: String,
    /// Whose words they are, where that is not the court, and where to turn in the file.
    remarks: Vec<String>,
}

impl fmt::Display for Caption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.remarks.as_slice() {
            [] => formatter.write_str(&self.cite),
            remarks => write!(formatter, "{} ({})", self.cite, remarks.join("; ")),
        }
    }
}

impl Source {
    /// For one page of a passage, or of an area that has no words. `printed` is the page's own number.
    pub fn caption(&self, name: &str, passage: Option<&Passage>, page: u32, printed: Option<&str>) -> Caption {
        let printed = printed.filter(|_| !self.is_typeset());
        let place = match passage.and_then(|passage| Some((passage.cited_as.as_deref()?, &passage.places))) {
            // Each image of a passage that runs over the page is cited by its own.
            Some((cited, places)) if places.len() > 1 && is_printed_page(cited, places[0].printed_page.as_deref()) => {
                printed.or(Some(cited))
            }
            Some((cited, _)) => Some(cited),
            None => printed,
        };
        let in_file = match self.is_typeset() {
            true => format!("page {page} of Citelight’s layout, not the publisher’s"),
            false => self.page_name(page, None),
        };
        let part = passage.and_then(|it| it.part).filter(|part| !matches!(part, Part::Opinion | Part::FrontMatter));
        let mut remarks = Vec::from_iter(part.map(|part| format!("in {}", part.label())));
        let cite = match place {
            None if !self.is_typeset() => return Caption { cite: format!("{name}, {in_file}"), remarks },
            None => name.to_owned(),
            Some(place) if place.contains(['¶', ':']) => format!("{name} {place}"),
            Some(place) if self.text.is_slip_opinion() => format!("{name}, slip op. at {place}"),
            Some(place) => match self.text.us_volume() {
                Some(volume) => format!("{name}, {volume} U.S. at {place}"),
                None => format!("{name}, at {place}"),
            },
        };
        remarks.push(in_file);
        Caption { cite, remarks }
    }
}

fn is_printed_page(cited: &str, first_page: Option<&str>) -> bool {
    cited.split(['-', ' ']).next() == first_page
}
