//! Progress on standard error, and stopping cleanly.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use indicatif::{ProgressBar, ProgressStyle};
use matter::{Step, Watch};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::terminal::plain;

/// Runs `work` under a progress bar, which is drawn only on a terminal and is gone afterwards.
pub fn watch<T>(work: impl FnOnce(&Watch) -> T) -> T {
    watch_until(Arc::default(), work)
}

/// As [`watch`], for work that writes an output: Ctrl-C cancels it at its next step, so that it can clear up. A second
/// Ctrl-C ends the process at once.
pub fn interruptible<T>(work: impl FnOnce(&Watch) -> T) -> T {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Without the handlers a signal still leaves no output, only a hidden folder that the next write removes.
        let _ = flag::register_conditional_default(signal, interrupted.clone());
        let _ = flag::register(signal, interrupted.clone());
    }
    let result = watch_until(interrupted.clone(), work);
    // With nothing left to clear up, the next signal may end the process.
    interrupted.store(true, Ordering::SeqCst);
    result
}

fn watch_until<T>(interrupted: Arc<AtomicBool>, work: impl FnOnce(&Watch) -> T) -> T {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style);
    let itself = Arc::new(OnceLock::<Watch>::new());
    let (shown, weak) = (bar.clone(), Arc::downgrade(&itself));
    let watch = itself.get_or_init(|| {
        Watch::new(move |step: Step| {
            // Checked here and not on a timer: Ctrl-C also kills the workers, and their failures must not be saved.
            if interrupted.load(Ordering::SeqCst) {
                weak.upgrade().iter().filter_map(|itself| itself.get()).for_each(Watch::cancel);
            }
            shown.set_message(plain(&step.what));
            shown.set_length(step.total as u64);
            shown.set_position(step.done as u64);
        })
    });
    let result = work(watch);
    bar.finish_and_clear();
    result
}
