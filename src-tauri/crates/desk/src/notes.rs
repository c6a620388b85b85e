//! Notes, which are entries of their own.

use matter::review::{self, Decision, KeptNote, Standing};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::status::signed;

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Private,
    Client,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    /// Its latest entry, by which it can be withdrawn.
    id: u32,
    audience: Audience,
    /// Such as "Private note".
    label: &'static str,
    text: String,
    signature: String,
    /// It is this reviewer's own, and the next note for the same audience replaces it.
    mine: bool,
    /// It was written on an earlier wording. It is not exported until it is edited or a verdict is given.
    out_of_date: bool,
}

impl From<Audience> for review::Audience {
    fn from(audience: Audience) -> Self {
        match audience {
            Audience::Private => Self::Private,
            Audience::Client => Self::Client,
        }
    }
}

pub(crate) fn notes(standing: &Standing, reviewer: &str) -> Vec<Note> {
    let note = |KeptNote { note, stale }: &KeptNote| Note {
        id: note.id,
        audience: match note.value.audience {
            review::Audience::Private => Audience::Private,
            review::Audience::Client => Audience::Client,
        },
        label: note.value.audience.label(),
        text: note.value.text.clone(),
        signature: signed(note),
        mine: note.author == reviewer,
        out_of_date: *stale,
    };
    standing.notes.iter().map(note).collect()
}

/// Notes given with a verdict, as release 0.1.0 had them.
#[derive(Default, Serialize, Deserialize, TS)]
pub struct Notes {
    pub private: String,
    pub client: String,
}

impl Notes {
    pub(crate) fn of(Decision { private_note, client_note, .. }: &Decision) -> Self {
        Self { private: private_note.clone().unwrap_or_default(), client: client_note.clone().unwrap_or_default() }
    }
}
