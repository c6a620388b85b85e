//! What a worker gives up before it reads anything. Each step is taken where the system offers it, and one that the
//! system refuses is no reason to read nothing: the worker is still a process of its own, with a time limit.

use crate::limits::WORKER_BYTES;

pub(super) fn this_process() {
    #[cfg(unix)]
    {
        let (_, already) = rlimit::Resource::DATA.get().unwrap_or((0, u64::MAX));
        let most = WORKER_BYTES.min(already);
        let _ = rlimit::Resource::DATA.set(most, most);
        // A core dump would put a client's source on the disk.
        let _ = rlimit::Resource::CORE.set(0, 0);
        // macOS accepts the limit above, and does not hold a process to it.
        if cfg!(target_os = "macos") {
            let _ = std::thread::Builder::new().spawn(|| {
                wait_until_larger_than(WORKER_BYTES);
                std::process::exit(1)
            });
        }
    }
    #[cfg(target_os = "linux")]
    let _ = give_up_files_and_network();
    #[cfg(windows)]
    let _ = crate::job::confine(WORKER_BYTES);
}

#[cfg(unix)]
fn wait_until_larger_than(bytes: u64) {
    while memory_stats::memory_stats().is_none_or(|used| used.physical_mem as u64 <= bytes) {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}

/// PDFium still needs the system's fonts, for a PDF that does not embed its own.
#[cfg(target_os = "linux")]
fn give_up_files_and_network() -> Result<landlock::RestrictionStatus, landlock::RulesetError> {
    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};

    const FONTS: [&str; 3] = ["/usr/share/fonts", "/usr/share/X11/fonts", "/usr/local/share/fonts"];
    let abi = ABI::V6;
    Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(landlock::path_beneath_rules(FONTS, AccessFs::ReadFile | AccessFs::ReadDir))?
        .restrict_self()
}

#[cfg(all(test, unix))]
mod tests {
    /// Landlock binds only the thread that asks for it. What an older kernel cannot enforce is not asserted.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_confined_thread_reaches_no_file_and_no_socket() {
        use std::fs;
        use std::net::{TcpListener, TcpStream};

        use landlock::RulesetStatus;

        let (file, server) = (tempfile::NamedTempFile::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (path, address) = (file.path().to_owned(), server.local_addr().unwrap());
        let confined = move || {
            let status = super::give_up_files_and_network().unwrap().ruleset;
            let enforced = status != RulesetStatus::NotEnforced;
            assert_eq!((fs::read(&path).is_err(), fs::write(&path, "").is_err()), (enforced, enforced));
            assert!(status != RulesetStatus::FullyEnforced || TcpStream::connect(address).is_err());
        };
        std::thread::spawn(confined).join().unwrap();
    }

    #[test]
    fn the_watch_on_memory_waits_until_the_process_has_grown() {
        let now = memory_stats::memory_stats().unwrap().physical_mem as u64;
        let (sender, grown) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            super::wait_until_larger_than(now + (200 << 20));
            sender.send(())
        });
        assert!(grown.recv_timeout(std::time::Duration::from_millis(250)).is_err());
        let _held = std::hint::black_box(vec![1u8; 400 << 20]);
        grown.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    }
}
