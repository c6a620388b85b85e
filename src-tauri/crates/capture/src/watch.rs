//! Progress out and cancellation in, for long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub what: String,
    pub done: usize,
    pub total: usize,
}

/// Its clones are cancelled together.
#[derive(Clone, Default)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    on_step: Option<Arc<dyn Fn(Step) + Send + Sync>>,
}

impl Watch {
    pub fn new(on_step: impl Fn(Step) + Send + Sync + 'static) -> Self {
        Self { on_step: Some(Arc::new(on_step)), ..Self::default() }
    }

    pub fn report(&self, step: Step) {
        if let Some(on_step) = &self.on_step {
            on_step(step);
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
