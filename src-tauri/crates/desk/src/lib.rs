//! What the window shows and asks for, as plain functions over one open [`Matter`].
//!
//! The shell passes each [`Request`] to [`Desk::answer`] and each address of the page protocol to [`Desk::resource`].
//! What only a real window can do, such as a file dialog or the clipboard, goes back to it through [`Host`]. The web
//! view names everything by ID: no request holds a path or a URL.

mod audit;
mod authorities;
mod brief;
mod checks;
mod chosen;
mod citation;
mod drafts;
mod entries;
mod excerpt;
mod exports;
mod failure;
mod find;
mod history;
mod host;
mod menu;
mod notes;
mod offset;
mod opening;
mod overview;
mod paging;
mod paragraph;
mod pictures;
mod pins;
mod reader;
mod requests;
mod resources;
mod row;
mod sample;
mod saving;
mod settings;
mod shared;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod undo;
mod welcome;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use failure::Failure;
pub use host::{Clip, Event, Host, Pick, Show};
use matter::{Matter, MovedReviews};
pub use matter::{log, serve_if_worker};
pub use menu::{Line, MENUS, MenuItem};
pub use opening::Opening;
pub use requests::Request;
pub use resources::Resource;
pub use settings::Theme;

type Result<T, E = Failure> = std::result::Result<T, E>;

/// The user's own folders, where Citelight keeps what belongs to no matter.
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    /// Where exports go unless the user says otherwise.
    pub documents: PathBuf,
}

impl Home {
    pub fn of_user() -> Option<Self> {
        Some(Self {
            config: MovedReviews::settings_folder()?,
            data: dirs::data_dir()?.join("citelight"),
            documents: dirs::document_dir().or_else(dirs::home_dir)?,
        })
    }
}

/// Shared between threads. Any method may be slow, so the shell calls none on the window's own thread.
pub struct Desk {
    host: Arc<dyn Host>,
    home: Home,
    settings: Arc<settings::Store>,
    tasks: tasks::Tasks,
    lobby: Mutex<opening::Lobby>,
    open: Mutex<Option<Arc<Open>>>,
    serials: AtomicU32,
    proposed: Mutex<chosen::Proposed>,
    /// The window holds a note that is not saved yet.
    unsaved: AtomicBool,
}

/// The matter on the desk, with what the desk remembers only while it is open.
struct Open {
    matter: Arc<Matter>,
    /// The folder or file that was opened.
    path: PathBuf,
    /// How it was opened, so that it can be again.
    attempt: opening::Attempt,
    /// In every address that is drawn from this matter, so that no image outlives it.
    serial: u32,
    /// Set once every excerpt and quotation has been sought: the quotations that belong to no citation.
    surveyed: Mutex<Option<Vec<String>>>,
    outbox: Mutex<exports::Outbox>,
    pagings: paging::Pagings,
    drafts: Mutex<drafts::Drafts>,
    /// By evidence ID, for citations that have no located words.
    cited_places: Mutex<HashMap<String, matter::examine::CitedPlace>>,
}

impl Desk {
    pub fn new(host: Arc<dyn Host>, home: Home) -> Self {
        Self {
            settings: Arc::new(settings::Store::read(&home.config)),
            tasks: tasks::Tasks::new(host.clone()),
            host,
            home,
            lobby: Mutex::default(),
            open: Mutex::default(),
            serials: AtomicU32::new(1),
            proposed: Mutex::default(),
            unsaved: AtomicBool::default(),
        }
    }

    pub fn theme(&self) -> Theme {
        self.settings.get().preferences.theme
    }

    fn current(&self) -> Result<Arc<Open>> {
        lock(&self.open).clone().ok_or(Failure::NoMatter)
    }

    fn matter(&self) -> Result<Arc<Matter>> {
        Ok(self.current()?.matter.clone())
    }

    /// Takes in what has changed on disk, and tells the window if anything has.
    fn refresh(&self, matter: &Matter) -> Result<()> {
        if matter.refresh()? {
            self.host.tell(Event::Changed);
        }
        Ok(())
    }

    fn serial(&self) -> u32 {
        self.serials.fetch_add(1, Ordering::Relaxed)
    }
}

/// Every value behind these locks is whole between statements, so a poisoned one is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
