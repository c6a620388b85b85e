//! The reviewer's pins, where they are on today's pages.

use matter::review::{self, PinKind, Signed, Standing};
use matter::{Citation, Matter, PinView};
use serde::Serialize;
use ts_rs::TS;

use crate::offset::Offset;
use crate::paging::Paging;
use crate::reader::Place;
use crate::status::signed;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Pin {
    id: u32,
    judged: bool,
    words: String,
    start: Option<Offset>,
    end: Option<Offset>,
    /// Empty until its words have been found again, and where they cannot be.
    places: Vec<Place>,
    label: String,
    signature: String,
    warning: Option<String>,
    /// It has no image until a verdict is given. On an earlier version of the file it has no `places` either.
    out_of_date: bool,
    #[serde(skip)]
    pub is_pending: bool,
}

pub(crate) fn pins(matter: &Matter, citation: &Citation, standing: &Standing, paging: Paging) -> Vec<Pin> {
    let found = |entry: &Signed<review::Pin>| pin(entry, matter.known_pin(citation, &entry.value), paging);
    let stale = standing.stale_pins.iter().map(found);
    let displaced = standing.displaced_pins.iter().map(|entry| pin(entry, Some(PinView::default()), paging));
    let lapsed = stale.chain(displaced).map(|pin| Pin { out_of_date: true, ..pin });
    standing.pins.iter().map(found).chain(lapsed).collect()
}

fn pin(entry: &Signed<review::Pin>, view: Option<PinView>, paging: Paging) -> Pin {
    let (pin, is_pending, view) = (&entry.value, view.is_none(), view.unwrap_or_default());
    let today = view.places.first().map(|place| (place.page, &place.printed_page));
    let page = today.or(pin.places.first().map(|place| (place.page, &place.printed_page)));
    let page = match &view.shown {
        Some(shown) => paging.name_passage(shown),
        None => page.map(|(page, printed)| paging.name(page, printed.as_deref())).unwrap_or_default(),
    };
    let cautions = view.warnings().iter().map(|warning| warning.explain().to_string());
    let warnings = view.lost.iter().cloned().chain(cautions).chain(pin.warning().map(str::to_owned));
    let (start, end) = view.shown.as_ref().map(Offset::ends_of).unzip();
    let judged = pin.kind == PinKind::Judged;
    Pin {
        id: entry.id,
        judged,
        words: pin.words.clone(),
        start,
        end,
        places: view.places.iter().map(Place::of).collect(),
        label: if judged { format!("{}, {page}", pin.kind.label()) } else { page },
        signature: signed(entry),
        warning: warnings.reduce(|all, next| format!("{all} {next}")),
        out_of_date: false,
        is_pending,
    }
}
