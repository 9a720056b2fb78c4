//! Signal dispositions and descriptors that we inherit, which no safe interface reaches.

#![expect(unsafe_code, reason = "std and rustix cannot read or set what a child inherits")]

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{mem, ptr};

pub(super) fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts the command with this signal ignored, whatever we do with it.
pub(super) fn ignore_in(command: &mut Command, signal: i32) {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, libc::SIG_IGN);
            Ok(())
        });
    }
}

/// Lets the command inherit only its three standard streams.
pub(super) fn withhold_descriptors(command: &mut Command) {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let open: Vec<i32> = numbers.filter(|&number| number > libc::STDERR_FILENO).collect();
    // SAFETY: `fcntl` may be called between `fork` and `exec`, and nothing is closed before `exec`.
    unsafe {
        command.pre_exec(move || {
            for &descriptor in &open {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            Ok(())
        });
    }
}

/// Takes a signal as if we had no handler for it, so that our parent sees which one stopped us.
pub(super) fn raise_unhandled(signal: i32) {
    // SAFETY: all zeros is the default action, and the handler is put back as it was.
    unsafe {
        let (default, mut handler): (libc::sigaction, libc::sigaction) = mem::zeroed();
        if libc::sigaction(signal, &default, &mut handler) == 0 {
            libc::raise(signal);
            libc::sigaction(signal, &handler, ptr::null_mut());
        }
    }
}
