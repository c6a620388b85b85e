//! Lets a few threads through at a time, first come first served, so that a batch cannot starve the window.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) struct Gate {
    /// How many have come, and how many may have been let in.
    tickets: Mutex<(usize, usize)>,
    opened: Condvar,
}

pub(crate) struct Pass<'a>(&'a Gate);

impl Gate {
    pub fn new(width: usize) -> Self {
        Self { tickets: Mutex::new((0, width)), opened: Condvar::new() }
    }

    pub fn enter(&self) -> Pass<'_> {
        let mut tickets = lock(&self.tickets);
        let mine = tickets.0;
        tickets.0 += 1;
        drop(self.opened.wait_while(tickets, |tickets| mine >= tickets.1));
        Pass(self)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        lock(&self.0.tickets).1 += 1;
        self.0.opened.notify_all();
    }
}

/// Nothing here is left half-changed while its lock is held, so poisoning carries no information.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
