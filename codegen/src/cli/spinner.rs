//! What a long run is doing. It shows only on a terminal, and leaves no trace.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::terminal::note;
use crate::progress::Progress;

const TICK: Duration = Duration::from_millis(100);

/// It appears with the first activity, and is cleared when it is dropped.
#[derive(Default)]
pub(super) struct Spinner(RefCell<Option<ProgressBar>>);

impl Spinner {
    pub fn new(activity: &str) -> Self {
        let spinner = Self::default();
        spinner.doing(activity);
        spinner
    }

    /// Takes the spinner off the screen while `write` runs.
    pub fn aside<R>(&self, write: impl FnOnce() -> R) -> R {
        match &*self.0.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Progress for Spinner {
    fn doing(&self, activity: &str) {
        let mut bar = self.0.borrow_mut();
        let bar = bar.get_or_insert_with(start);
        if !bar.is_hidden() {
            bar.set_message(activity.to_owned());
        }
    }

    fn note(&self, line: &dyn Display) {
        self.0.take();
        note(line);
    }

    fn warn(&self, warning: &dyn Display) {
        self.aside(|| note(format_args!("warning: {warning}")));
    }
}

fn start() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}")
        .expect("the template is valid");
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
