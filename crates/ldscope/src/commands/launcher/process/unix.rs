//! Listens to a command's standard error without its being able to tell.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::{pty, termios};

pub(crate) use super::signals::exit_like;

const BUFFER_BYTES: usize = 64 << 10;

/// More than a pipe can hold: whatever comes after this many reads is not the command's own.
const READS_AFTER_EXIT: usize = 1_024;

/// Our end of the command's standard error.
pub(super) struct Tap {
    reader: File,
    /// The first closes when the second is dropped, which tells `poll` that the command ended.
    exit_notice: (PipeReader, io::PipeWriter),
    /// Standard output comes this way too.
    carries_output: bool,
}

impl Tap {
    /// `None` leaves the command its own streams, and us nothing to read.
    pub(super) fn attach(command: &mut Command) -> Option<Self> {
        super::signals::watch(command);
        if has_no_reader() {
            return None;
        }
        let exit_notice = io::pipe().ok()?;
        let (reader, writer) = if io::stderr().is_terminal() {
            pseudo_terminal().ok()?
        } else {
            io::pipe().map(|(reader, writer)| (reader.into(), writer.into())).ok()?
        };
        // Streams that go to one place must go there by one route, or they would change order.
        let carries_output = identity(io::stdout().as_fd())
            .is_some_and(|out| Some(out) == identity(io::stderr().as_fd()));
        if carries_output {
            command.stdout(writer.try_clone().ok()?);
        }
        command.stderr(writer);
        Some(Self { reader: reader.into(), exit_notice, carries_output })
    }

    /// Relays what the command writes until it ends.
    pub(super) fn follow(
        self,
        child: &mut Child,
        mut relay: impl FnMut(&[u8]) -> io::Result<()> + Send,
    ) -> io::Result<ExitStatus> {
        let Self { reader, exit_notice: (has_exited, is_running), carries_output } = self;
        let mut was_cut = false;
        let relay = |bytes: &[u8]| match relay(bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => false,
            result => {
                was_cut |= result.is_err();
                true
            }
        };
        let status = std::thread::scope(|scope| {
            scope.spawn(|| pump(reader, &has_exited, relay));
            let status = child.wait();
            drop(is_running);
            status
        })?;
        // The disk filled up under output that the command took as written, or it would have
        // failed.
        let has_lost_output = was_cut && carries_output && status.success();
        Ok(if has_lost_output { ExitStatus::from_raw(1 << 8) } else { status })
    }
}

/// Whether our standard error is a device such as `/dev/full`, or a pipe that is broken already.
/// Nobody would read an explanation, and the command must meet the stream's errors itself.
fn has_no_reader() -> bool {
    let stream = io::stderr();
    let is_device = rustix::fs::fstat(&stream)
        .is_ok_and(|status| FileType::from_raw_mode(status.st_mode) == FileType::CharacterDevice);
    let mut ends = [PollFd::new(&stream, PollFlags::empty())];
    let _ = poll(&mut ends, Some(&Timespec::default()));
    is_device && !stream.is_terminal() || ends[0].revents().contains(PollFlags::ERR)
}

/// Returning closes the reader, so the command meets a broken pipe when we do.
fn pump(mut reader: File, has_exited: &PipeReader, mut relay: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; BUFFER_BYTES];
    let mut reads_after_exit = 0;
    while reads_after_exit < READS_AFTER_EXIT {
        let mut ends =
            [PollFd::new(has_exited, PollFlags::IN), PollFd::new(&reader, PollFlags::IN)];
        let at_once = Timespec::default();
        if poll(&mut ends, (reads_after_exit > 0).then_some(&at_once)) == Err(Errno::INTR) {
            continue;
        }
        let [is_over, is_readable] = ends.map(|end| !end.revents().is_empty());
        if !is_readable && reads_after_exit > 0 {
            break;
        }
        reads_after_exit += usize::from(is_over);
        if is_readable {
            match reader.read(&mut buffer) {
                Ok(length) if length > 0 && relay(&buffer[..length]) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    }
    // Something that the command left behind, such as a cache's server, still holds the stream.
    // The build must not wait for it, and it must not die of a broken pipe.
    // Nor may our relay hold on to a lock, a folder or a process group that it has left.
    let mut cat = Command::new("cat");
    super::inherited::withhold_descriptors(cat.current_dir("/").process_group(0));
    let _ = cat.stdin(reader).stdout(io::stderr()).stderr(std::process::Stdio::null()).spawn();
}

/// Both ends of a terminal like ours, so that a compiler keeps its colours and line width.
fn pseudo_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(io::stderr())?;
    // The real terminal will translate line ends; doing it here too would double them.
    settings.output_modes -= termios::OutputModes::OPOST;
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    termios::tcsetwinsize(&theirs, termios::tcgetwinsize(io::stderr())?)?;
    Ok((ours, theirs))
}

fn identity(stream: BorrowedFd) -> Option<impl PartialEq + use<>> {
    rustix::fs::fstat(stream).ok().map(|status| (status.st_dev, status.st_ino))
}
