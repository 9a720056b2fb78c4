//! A progress bar for work that keeps someone waiting at a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use diag_render::words;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ldscope_facts::files::METER;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{spinner} [{bar:30}] {percent:>3}%  {elapsed}  {wide_msg}";

/// Does `work`, which must print nothing. The bar is gone by the time this returns.
pub(super) fn during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    METER.watch();
    thread::scope(|scope| {
        // Dropping the sender ends the thread, even if the work panics.
        let (_working, ended) = mpsc::channel();
        // Without a thread there is only no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || draw_until(&ended));
        work()
    })
}

fn draw_until(ended: &Receiver<()>) {
    let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(PATIENCE) {
        return;
    }
    let Ok(style) = ProgressStyle::with_template(TEMPLATE) else { return };
    let bar = ProgressBar::no_length()
        .with_style(style.progress_chars("=> ").tick_chars(r"-\|/ "))
        .with_elapsed(PATIENCE)
        .with_finish(ProgressFinish::AndClear);
    loop {
        let (done, total, objects) = METER.read();
        bar.update(|state| {
            state.set_len(total.max(1));
            state.set_pos(done);
        });
        bar.set_message(format!("{} read", words::count(objects, "code object")));
        if !goes_on(REDRAW) {
            return;
        }
    }
}
