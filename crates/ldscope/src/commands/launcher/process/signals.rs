//! Passes signals on to the command, and dies as the command did.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::{inherited, running};

const FORWARDED: [Signal; 8] = [
    Signal::HUP,
    Signal::INT,
    Signal::QUIT,
    Signal::TERM,
    Signal::USR1,
    Signal::USR2,
    Signal::ALARM,
    Signal::TSTP,
];

/// Linux's `si_code` for a signal that no process sent, as with Ctrl-C.
const SI_KERNEL: i32 = 0x80;

/// Starts handling signals for the rest of the process's life. The command is left to inherit
/// what we did.
pub(super) fn watch(command: &mut Command) {
    static IGNORED_CHILDREN: OnceLock<bool> = OnceLock::new();
    let ignored_children = IGNORED_CHILDREN.get_or_init(|| {
        forward();
        // While SIGCHLD is ignored, the system throws exit statuses away.
        inherited::is_ignored(libc::SIGCHLD)
            && signal_hook::flag::register(libc::SIGCHLD, Arc::default()).is_ok()
    });
    if *ignored_children {
        inherited::ignore_in(command, libc::SIGCHLD);
    }
}

fn forward() {
    // A command inherits "ignored", as `nohup` intends, only while we install no handler.
    let is_wanted = |signal: &i32| !inherited::is_ignored(*signal);
    // Signals reach our thread in any order, so their handlers note which of these came last.
    let latest = Arc::new(AtomicUsize::new(0));
    for signal in [libc::SIGTSTP, libc::SIGCONT].into_iter().filter(is_wanted) {
        let _ = signal_hook::flag::register_usize(signal, latest.clone(), signal as usize);
    }
    let wanted = FORWARDED.map(Signal::as_raw).into_iter().filter(is_wanted);
    let Ok(mut signals) = SignalsInfo::<WithRawSiginfo>::new(wanted) else { return };
    std::thread::spawn(move || {
        for info in signals.forever() {
            match (info.si_signo, info.si_code == SI_KERNEL) {
                (libc::SIGTSTP, is_from_kernel) => suspend(is_from_kernel, &latest),
                (number, is_from_kernel) => receive(number, is_from_kernel),
            }
        }
    });
}

/// Stops the command and ourselves, and lets it go on when we do.
fn suspend(is_from_kernel: bool, latest: &AtomicUsize) {
    let running = running();
    let send = |signal| running.command.and_then(pid).map(|pid| process::kill_process(pid, signal));
    // Ctrl-Z has reached the whole group.
    if !is_from_kernel {
        send(Signal::TSTP);
    }
    if latest.load(Ordering::SeqCst) == libc::SIGTSTP as usize {
        inherited::raise_unhandled(libc::SIGTSTP);
    }
    send(Signal::CONT);
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}

fn receive(number: i32, is_from_kernel: bool) {
    let Some(signal) = Signal::from_named_raw(number) else { return };
    let mut running = running();
    if let Some(command) = running.command.and_then(pid) {
        running.was_interrupted |= ![Signal::USR1, Signal::USR2].contains(&signal);
        // A terminal signals the whole group, and a second Ctrl-C would cut clang's cleanup short.
        if !is_from_kernel || [Signal::HUP, Signal::ALARM].contains(&signal) {
            let _ = process::kill_process(command, signal);
        }
        return;
    }
    for rerun in running.reruns.iter().copied().filter_map(pid) {
        let _ = process::kill_process(rerun, Signal::KILL);
        let _ = process::waitpid(Some(rerun), WaitOptions::empty());
    }
    for folder in &running.folders {
        let _ = std::fs::remove_dir_all(folder);
    }
    die_of(number);
}

/// The status to exit with. If a signal killed the command, it kills us here.
pub(crate) fn exit_like(status: ExitStatus) -> u8 {
    if let Some(signal) = status.signal() {
        die_of(signal);
    }
    status.code().or(status.signal().map(|signal| 128 + signal)).map_or(1, |code| code as u8)
}

fn die_of(signal: i32) {
    // Our core file would replace the command's.
    let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
