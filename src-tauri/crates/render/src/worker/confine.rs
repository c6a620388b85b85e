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
    let _ = enter_a_job();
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

/// The job caps the worker's memory, lets it start no program, and ends it at a crash with no dialog and no dump.
#[cfg(windows)]
#[allow(unsafe_code, reason = "three system calls, whose pointers are null or to a value that outlives the call")]
fn enter_a_job() -> std::io::Result<()> {
    use windows_sys::Win32::System::JobObjects as jobs;
    use windows_sys::Win32::System::Threading::GetCurrentProcess;

    let mut limits =
        jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION { ProcessMemoryLimit: WORKER_BYTES as usize, ..Default::default() };
    limits.BasicLimitInformation.ActiveProcessLimit = 1;
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (kind, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // The handle is left open, since the job lasts as long as the process.
    let has_entered = unsafe {
        let job = jobs::CreateJobObjectW(std::ptr::null(), std::ptr::null());
        !job.is_null()
            && jobs::SetInformationJobObject(job, kind, (&raw const limits).cast(), size) != 0
            && jobs::AssignProcessToJobObject(job, GetCurrentProcess()) != 0
    };
    if has_entered { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}

#[cfg(test)]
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

    #[cfg(unix)]
    #[test]
    fn the_watch_on_memory_waits_until_the_process_has_grown() {
        let now = memory_stats::memory_stats().unwrap().physical_mem as u64;
        let watch = std::thread::spawn(move || super::wait_until_larger_than(now + (200 << 20)));
        std::thread::sleep(std::time::Duration::from_millis(250));
        assert!(!watch.is_finished());
        let _held = std::hint::black_box(vec![1u8; 400 << 20]);
        watch.join().unwrap();
    }

    #[cfg(windows)]
    #[test]
    fn the_system_accepts_the_job() {
        super::enter_a_job().unwrap();
    }
}
