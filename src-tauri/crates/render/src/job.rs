//! Windows job objects, which hold a process, and all that it starts, to some limits.

use std::io;

use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

type Limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION;

/// Caps this process's memory, lets it start no program, and ends it at a crash with no dialog and no dump.
pub(crate) fn confine(bytes: u64) -> io::Result<()> {
    let mut limits = Limits { ProcessMemoryLimit: bytes as usize, ..Limits::default() };
    limits.BasicLimitInformation.ActiveProcessLimit = 1;
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    enter(&limits)
}

/// A child is in its parent's job from its first moment. One that was put in a job afterwards could be missed.
pub(crate) fn end_children_on_exit() -> io::Result<()> {
    let mut limits = Limits::default();
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    enter(&limits)
}

/// The job's one handle is left open, and closes with the process.
#[allow(unsafe_code, reason = "three system calls, whose pointers are null or to a value that outlives the call")]
fn enter(limits: &Limits) -> io::Result<()> {
    let (kind, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(limits) as u32);
    let has_entered = unsafe {
        let job = jobs::CreateJobObjectW(std::ptr::null(), std::ptr::null());
        !job.is_null()
            && jobs::SetInformationJobObject(job, kind, std::ptr::from_ref(limits).cast(), size) != 0
            && jobs::AssignProcessToJobObject(job, GetCurrentProcess()) != 0
    };
    if has_entered { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_system_accepts_a_workers_job_inside_its_parents() {
        super::end_children_on_exit().unwrap();
        super::confine(crate::limits::WORKER_BYTES).unwrap();
    }
}
