//! Starting another program, so that it does not outlive this one.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use crate::gate::lock;

/// A command with piped input and output that shows the user nothing, not even a console on Windows.
pub(crate) fn quiet(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// A child process that ends with its handle.
pub(crate) struct Owned(pub Child);

impl Owned {
    /// One at a time, since macOS makes a pipe and hides it from other children in two steps.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        static STARTING: Mutex<()> = Mutex::new(());
        let _alone = lock(&STARTING);
        command.spawn().map(Self)
    }

    pub fn kill(&mut self) {
        // It fails only when the process has already ended.
        let _ = self.0.kill();
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}

/// Windows starts a program in two steps. If the parent is killed between them, the child never runs and never ends, and
/// it holds the parent's output open. This prevents that, but binds every child, so the window must not call it: Word
/// would close with Citelight.
pub fn end_children_on_exit() {
    #[cfg(windows)]
    if let Err(error) = crate::job::end_children_on_exit() {
        tracing::warn!(%error, "a worker may outlive this process");
    }
}
