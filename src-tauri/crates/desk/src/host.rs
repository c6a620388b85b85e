//! What the desk needs from the real window.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::tasks::{Progress, Task};
use crate::{Failure, MenuItem, Opening, Theme};

pub trait Host: Send + Sync {
    fn tell(&self, event: Event);
    /// Waits for a native dialog. None if it was cancelled.
    fn pick(&self, title: &str, pick: Pick) -> Option<PathBuf>;
    fn copy(&self, clip: Clip) -> Result<(), Failure>;
    fn show(&self, what: Show) -> Result<(), Failure>;
    /// The window's title and its menu of recent matters have changed.
    fn relabel(&self, title: &str, recent: &[String]);
    /// For the window's frame and menus.
    fn set_theme(&self, theme: Theme);
    fn quit(&self);
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// With no progress, the task has ended.
    Progress {
        task: Task,
        progress: Option<Progress>,
    },
    /// Something is being dragged over the window, or no longer is.
    Dropping {
        over: bool,
    },
    Open {
        what: Opening,
    },
    /// The window says what the files are for: see [`Opening::Dropped`].
    Dropped,
    /// While a brief opens: each authority that it cites, and whether a file for it has been found so far.
    Reading {
        authorities: Vec<(String, bool)>,
    },
    Menu {
        item: MenuItem,
    },
    /// A source or the review has changed on disk, so every row must be asked for again.
    Changed,
    /// The lawyer asked to quit while a note is unsaved.
    Quitting,
}

pub enum Pick<'a> {
    Folder,
    /// With no extensions, any file.
    File {
        kind: &'a str,
        extensions: &'a [&'a str],
    },
    /// The dialog itself asks before it gives the name of a file that exists.
    Save {
        suggested: &'a Path,
    },
}

pub enum Clip {
    Text(String),
    Html { html: String, text: String },
    Image { rgba: Vec<u8>, width: u32, height: u32 },
}

/// Something for another program to open.
pub enum Show<'a> {
    /// It has passed the link rule.
    Link(&'a str),
    File(&'a Path),
    InFolder(&'a Path),
}
