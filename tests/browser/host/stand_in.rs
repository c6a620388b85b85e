//! Stands in for the native dialogs, the clipboard and the event channel.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex};

use desk::{Clip, Event, Failure, Host, Pick, Show, Theme};
use serde_json::{Value, json};

#[derive(Default)]
pub struct StandIn {
    events: Mutex<Vec<Event>>,
    told: Condvar,
    /// The answers to the coming dialogs. With none left, a dialog is cancelled.
    picks: Mutex<VecDeque<PathBuf>>,
    clipboard: Mutex<Value>,
}

impl StandIn {
    /// Waits for at least one.
    pub fn next_events(&self) -> Vec<Event> {
        mem::take(&mut self.told.wait_while(self.events.lock().unwrap(), |events| events.is_empty()).unwrap())
    }

    pub fn will_pick(&self, paths: Vec<PathBuf>) {
        self.picks.lock().unwrap().extend(paths);
    }

    pub fn clipboard(&self) -> Value {
        self.clipboard.lock().unwrap().clone()
    }
}

impl Host for StandIn {
    fn tell(&self, event: Event) {
        self.events.lock().unwrap().push(event);
        self.told.notify_all();
    }

    fn pick(&self, _: &str, _: Pick) -> Option<PathBuf> {
        self.picks.lock().unwrap().pop_front()
    }

    fn copy(&self, clip: Clip) -> Result<(), Failure> {
        *self.clipboard.lock().unwrap() = match clip {
            Clip::Text(text) => json!({"text": text}),
            Clip::Html { html, text } => json!({"html": html, "text": text}),
            Clip::Image { width, height, .. } => json!({"width": width, "height": height}),
        };
        Ok(())
    }

    // A browser has no other programs, frame or menus.
    fn show(&self, _: Show) -> Result<(), Failure> {
        Ok(())
    }

    fn relabel(&self, _: &str, _: &[String]) {}

    fn set_theme(&self, _: Theme) {}

    fn quit(&self) {}
}
