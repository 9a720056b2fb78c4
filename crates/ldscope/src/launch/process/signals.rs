//! Passes signals on to the command, and dies as the command did.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Once;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::running;

const FORWARDED: [Signal; 6] =
    [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM, Signal::USR1, Signal::USR2];

/// Linux's `si_code` for a signal that no process sent, as with Ctrl-C.
const SI_KERNEL: i32 = 0x80;

/// Starts handling signals for the rest of the process's life.
pub(super) fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // A command inherits "ignored", as `nohup` intends, only while we install no handler.
        let ignored = ignored_signals().unwrap_or(0);
        let wanted = FORWARDED.map(Signal::as_raw).into_iter();
        let wanted = wanted.filter(|signal| ignored & (1 << (signal - 1)) == 0);
        let Ok(mut signals) = SignalsInfo::<WithRawSiginfo>::new(wanted) else { return };
        std::thread::spawn(move || {
            signals.forever().for_each(|info| receive(info.si_signo, info.si_code == SI_KERNEL));
        });
    });
}

fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

fn receive(number: i32, is_from_kernel: bool) {
    let Some(signal) = Signal::from_named_raw(number) else { return };
    let pid = |id: u32| Pid::from_raw(id.try_into().ok()?);
    let mut running = running();
    if let Some(command) = running.command.and_then(pid) {
        running.was_interrupted |= ![Signal::USR1, Signal::USR2].contains(&signal);
        // A terminal signals the whole group, and a second Ctrl-C would cut clang's cleanup short.
        if !is_from_kernel || signal == Signal::HUP {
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
