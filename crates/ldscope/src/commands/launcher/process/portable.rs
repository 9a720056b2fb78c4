//! Standard error and exit statuses where there are no signals or pseudo-terminals.

use std::io::{self, PipeReader, Read};
use std::process::{Child, Command, ExitStatus};

/// Our end of the command's standard error.
pub(super) struct Tap(PipeReader);

impl Tap {
    pub(super) fn attach(command: &mut Command) -> Option<Self> {
        let (reader, writer) = io::pipe().ok()?;
        command.stderr(writer);
        Some(Self(reader))
    }

    pub(super) fn follow(
        mut self,
        child: &mut Child,
        mut relay: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<ExitStatus> {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = self.0.read(&mut buffer) {
            if relay(&buffer[..length])
                .is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
            {
                break;
            }
        }
        drop(self);
        child.wait()
    }
}

/// The status to exit with. One that does not fit a byte ends the process here.
pub(crate) fn exit_like(status: ExitStatus) -> u8 {
    let code = status.code().unwrap_or(1);
    u8::try_from(code).unwrap_or_else(|_| std::process::exit(code))
}
