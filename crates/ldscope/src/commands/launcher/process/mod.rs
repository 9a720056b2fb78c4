//! Child processes: the user's command, and the reruns that we start ourselves.

#[cfg(unix)]
mod inherited;
#[cfg(not(unix))]
#[path = "portable.rs"]
mod platform;
#[cfg(unix)]
#[path = "unix.rs"]
mod platform;
#[cfg(unix)]
mod signals;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use self::platform::exit_like;
use crate::limits;

/// How a command ended, and what passed through us on the way.
pub(super) struct Ended {
    pub(super) status: ExitStatus,
    /// The end of what it wrote to standard error.
    pub(super) transcript: Vec<u8>,
    /// Its standard input, where that was to be kept.
    pub(super) input: Option<Vec<u8>>,
    /// Someone asked us to stop, and we passed that on.
    pub(super) was_interrupted: bool,
}

/// What a signal must reach, or clean up.
struct Running {
    command: Option<u32>,
    was_interrupted: bool,
    reruns: Vec<u32>,
    folders: Vec<PathBuf>,
}

fn running() -> MutexGuard<'static, Running> {
    static RUNNING: Mutex<Running> = Mutex::new(Running {
        command: None,
        was_interrupted: false,
        reruns: Vec::new(),
        folders: Vec::new(),
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the user's command, copying its standard error as it passes.
pub(super) fn run(command: Command, keep_input: bool) -> io::Result<Ended> {
    let mut tap = None;
    let mut child = {
        let mut running = running();
        // The command holds the tap's writing end, so it must be gone before the tap can close.
        let child = spawn(&mut { command }, |command| {
            if keep_input && !io::stdin().is_terminal() {
                command.stdin(Stdio::piped());
            }
            tap = platform::Tap::attach(command);
            Ok(())
        })?;
        running.command = Some(child.id());
        child
    };
    let input = child.stdin.take().map(feed);
    let mut transcript = Vec::new();
    let status = match tap {
        Some(tap) => tap.follow(&mut child, |bytes| relay(bytes, &mut transcript)),
        None => child.wait(),
    }?;
    let mut running = running();
    running.command = None;
    let input = input.and_then(|kept| kept.lock().ok()?.take());
    Ok(Ended { status, transcript, input, was_interrupted: running.was_interrupted })
}

/// Starts a command as a shell would, which takes an executable text without `#!` for a script.
fn spawn(
    command: &mut Command,
    mut prepare: impl FnMut(&mut Command) -> io::Result<()>,
) -> io::Result<Child> {
    prepare(command)?;
    match command.spawn() {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) => {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", r#"exec "$0" "$@""#]);
            shell.arg(command.get_program()).args(command.get_args());
            for (name, value) in command.get_envs() {
                match value {
                    Some(value) => shell.env(name, value),
                    None => shell.env_remove(name),
                };
            }
            prepare(&mut shell)?;
            shell.spawn()
        }
        started => started,
    }
}

/// Passes bytes on to our standard error, until it takes no more.
fn relay(mut bytes: &[u8], transcript: &mut Vec<u8>) -> io::Result<()> {
    if transcript.len() > limits::TRANSCRIPT_BYTES {
        transcript.drain(..limits::TRANSCRIPT_BYTES / 2);
    }
    transcript.extend_from_slice(bytes);
    while !bytes.is_empty() {
        match io::stderr().write(bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(written) => bytes = &bytes[written..],
            Err(error) => match error.kind() {
                ErrorKind::Interrupted => {}
                ErrorKind::WouldBlock => std::thread::sleep(Duration::from_millis(1)),
                _ => return Err(error),
            },
        }
    }
    Ok(())
}

/// Copies our standard input to the command's, keeping it unless it is too large. The thread is
/// never joined, since the input may outlast the command.
fn feed(mut pipe: ChildStdin) -> Arc<Mutex<Option<Vec<u8>>>> {
    let kept = Arc::new(Mutex::new(Some(Vec::new())));
    let shared = Arc::clone(&kept);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            if let Ok(mut kept) = shared.lock() {
                kept.take_if(|kept| kept.len() as u64 > limits::INPUT_BYTES);
                kept.iter_mut().for_each(|kept| kept.extend_from_slice(&buffer[..length]));
            }
            if pipe.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
    });
    kept
}

/// A temporary folder, removed when it is dropped or a signal ends us.
pub(super) struct Scratch {
    folder: tempfile::TempDir,
    files_named: AtomicUsize,
}

/// Variables through which clang would append to the user's logs.
const LOG_VARIABLES: [&str; 5] = [
    "CC_LOG_DIAGNOSTICS",
    "CC_PRINT_HEADERS",
    "CC_PRINT_OPTIONS",
    "CC_PRINT_PROC_STAT",
    "LLD_REPRODUCE",
];

impl Scratch {
    pub(super) fn new() -> Option<Self> {
        let mut running = running();
        let folder = tempfile::Builder::new().prefix("ldscope-").tempdir().ok()?;
        running.folders.push(folder.path().into());
        Some(Self { folder, files_named: AtomicUsize::new(0) })
    }

    /// A path in the folder that nothing else has.
    pub(super) fn fresh_path(&self) -> PathBuf {
        self.path().join(self.files_named.fetch_add(1, Ordering::Relaxed).to_string())
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The arguments as they are, or in a response file if the system might refuse so many.
    pub(super) fn shortened(&self, arguments: Vec<OsString>) -> Option<Vec<OsString>> {
        if arguments.iter().map(|word| word.len() + 1).sum::<usize>() < limits::COMMAND_BYTES {
            return Some(arguments);
        }
        let mut text = Vec::new();
        for word in &arguments {
            text.extend(word.as_encoded_bytes().iter().flat_map(|&byte| [b'\\', byte]));
            text.push(b'\n');
        }
        let path = self.fresh_path();
        std::fs::write(&path, text).ok()?;
        Some(vec![["@".as_ref(), path.as_os_str()].join(std::ffi::OsStr::new(""))])
    }

    /// Runs a command of ours with its temporaries in the folder, and returns all it printed.
    pub(super) fn rerun(&self, command: &mut Command, input: Option<&[u8]>) -> Option<Vec<u8>> {
        let (input_path, log_path) = (self.fresh_path(), self.fresh_path());
        fs::write(&input_path, input.unwrap_or_default()).ok()?;
        let log = File::create(&log_path).ok()?;
        let redirect = |command: &mut Command| {
            command
                .stdin(File::open(&input_path)?)
                .stdout(log.try_clone()?)
                .stderr(log.try_clone()?);
            Ok(())
        };
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.path())));
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        for name in LOG_VARIABLES {
            command.env_remove(name);
        }
        let mut child: Child = {
            let mut running = running();
            let child = spawn(command, redirect).ok()?;
            running.reruns.push(child.id());
            child
        };
        let status = child.wait();
        running().reruns.retain(|&rerun| rerun != child.id());
        status.and_then(|_| fs::read(log_path)).ok()
    }
}
