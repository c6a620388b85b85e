//! What a worker is asked, and what it answers. A frame is a message and, after it, a file's or an image's bytes.

use std::io::{self, Read, Write};
use std::ops::Range;

use locate::{Blank, Landmark, Page, Rect, Turn};
use papers::pdf::{Note, Sheaf};
use papers::{Marking, Placement};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::survey::Veil;
use crate::{Error, Format, Ink, PageFacts, Survey, limits};

pub(crate) const WORKER_FLAG: &str = "--citelight-worker";
/// A worker's first message. One that never sends it did not start, which is no document's fault.
pub(crate) const GREETING: u32 = 0xC17E;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    /// When the worker does not hold it yet, its bytes come with the request.
    pub document: u64,
    /// The documents that the worker should still hold afterwards.
    pub keep: Vec<u64>,
    pub task: Task,
}

/// Pages count from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Typeset(Format),
    Picture(PictureFormat),
    Count,
    Read(Range<u32>),
    Damage,
    Survey {
        page: u32,
        thorough: bool,
    },
    Inked {
        page: u32,
        places: Vec<Rect>,
    },
    Between {
        page: u32,
        blanks: Vec<Blank>,
    },
    Crop {
        page: u32,
        crop: Rect,
        highlights: Vec<Rect>,
        veil: Veil,
    },
    Lie {
        page: u32,
    },
    /// A whole page, turned so that print which runs this way and at this angle reads left to right.
    Straight {
        page: u32,
        pixels_per_point: f32,
        veil: Veil,
        turn: Turn,
        radians: f32,
    },
    Whole {
        page: u32,
        pixels_per_point: f32,
        veil: Veil,
    },
    /// For a binder, in objects that are numbered from `first`.
    Copy {
        pages: Vec<u32>,
        first: u32,
    },
    /// The same as a picture.
    Portray {
        page: u32,
        veil: Veil,
        first: u32,
    },
    MarkDocx(Marking),
    MarkPdf(Vec<Note>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// With the PDF.
    Typeset(Typesetting),
    /// With the PDF.
    Picture,
    Lie(Lie),
    Count(u32),
    Pages(Vec<Reading>),
    Damage(Option<Error>),
    Survey(Survey),
    Inked(bool),
    Between(Vec<Ink>),
    /// With the PNG.
    Image,
    /// With its objects.
    Sheaf(Sheaf),
    /// With the Word file.
    Marked(Placement),
    /// With the PDF.
    Annotated,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub page: Page,
    pub facts: PageFacts,
    /// Where that took no drawing.
    pub survey: Option<Survey>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum PictureFormat {
    Jpeg,
    Png,
    Tiff,
}

impl PictureFormat {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            _ => None,
        }
    }
}

/// How the print seems to lie on a page.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lie {
    pub blank: bool,
    pub sideways: bool,
    /// Its skew in radians if its lines run across the page, and if they run up or down it.
    pub level: f32,
    pub upright: f32,
}

pub(crate) type Reply = Result<Answer, Error>;

/// What is known of a source that Citelight laid out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Typesetting {
    pub landmarks: Vec<Landmark>,
    pub missing_characters: Vec<char>,
    pub hidden: Vec<typeset::Hidden>,
    pub title: Option<String>,
    pub date: Option<String>,
}

/// Whether a reader sees some words. Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sight {
    Drawn,
    /// The words are a scan's hidden text layer, and the picture has ink in their place.
    OverInk,
    Hidden,
}

pub(crate) fn send(stream: &mut impl Write, message: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
    let message = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let lengths = [message.len(), bytes.len()].map(|length| (length as u64).to_le_bytes());
    stream.write_all(lengths.as_flattened())?;
    stream.write_all(&message)?;
    stream.write_all(bytes)?;
    stream.flush()
}

pub(crate) fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<(T, Vec<u8>)> {
    let mut lengths = [[0; 8]; 2];
    stream.read_exact(lengths.as_flattened_mut())?;
    let [message, bytes] = lengths.map(|length| part(stream, u64::from_le_bytes(length)));
    Ok((postcard::from_bytes(&message?).map_err(io::Error::other)?, bytes?))
}

/// A worker that has gone wrong may claim any length.
fn part(stream: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    if length > limits::WORKER_BYTES / 2 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    stream.take(length).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
