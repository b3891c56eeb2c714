//! Starts the threads of a job that lasts milliseconds.
//!
//! A scheduler may queue a thread behind the one that started or woke it, and move it to an idle
//! core only at a later tick. Linux in a virtual machine can lose a quarter of a build that way.

use std::io;
use std::thread::{self, JoinHandle};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Makes this thread the first of `count` that do all its parallel work from now on. With 0, there
/// is one for each core. If there can be no pool, rayon falls back on its global one.
pub(crate) fn start(count: usize) {
    let (pool, spawn) = (ThreadPoolBuilder::new().num_threads(count), spawner());
    std::mem::forget(pool.use_current_thread().spawn_handler(|it| spawn(it).map(drop)).build());
}

/// Runs `job` in the caller's pool or, outside any, on threads that have ended when it returns.
pub(crate) fn run<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    if rayon::current_thread_index().is_some() {
        return job();
    }
    let (mut threads, spawn) = (Vec::new(), spawner());
    let keep = |worker| spawn(worker).map(|thread| threads.push(thread));
    let done = match ThreadPoolBuilder::new().spawn_handler(keep).build() {
        Ok(pool) => pool.install(job),
        Err(_) => job(),
    };
    threads.into_iter().for_each(|thread| drop(thread.join()));
    done
}

/// Starts workers. On a machine with nothing else to do, all but the first keep off the caller's
/// core. On a busy one the scheduler knows better.
#[cfg(target_os = "linux")]
fn spawner() -> impl Fn(ThreadBuilder) -> io::Result<JoinHandle<()>> {
    // Its fourth field is the number of threads that are running, a slash, and that of all.
    let is_idle = std::fs::read_to_string("/proc/loadavg").is_ok_and(|load| load.contains(" 1/"));
    move |worker| {
        let moves = is_idle && worker.index() > 0;
        let thread = thread::Builder::new().spawn(|| worker.run())?;
        if moves {
            keep_off_this_core(&thread);
        }
        Ok(thread)
    }
}

#[cfg(not(target_os = "linux"))]
fn spawner() -> impl Fn(ThreadBuilder) -> io::Result<JoinHandle<()>> {
    |worker| thread::Builder::new().spawn(|| worker.run())
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn keep_off_this_core(thread: &JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: zeros are a valid set, it has the size that is stated, and the handle keeps the
    // thread's id valid. With no other core to run on, the last call fails and changes nothing.
    unsafe {
        let (mut cores, own) = (std::mem::zeroed(), libc::sched_getcpu() as usize);
        if libc::sched_getaffinity(0, SIZE, &mut cores) == 0 && own < 8 * SIZE {
            libc::CPU_CLR(own, &mut cores);
            libc::pthread_setaffinity_np(thread.as_pthread_t(), SIZE, &cores);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_stays_in_the_callers_pool() {
        let pool = ThreadPoolBuilder::new().num_threads(7).build().unwrap();
        assert_eq!(pool.install(|| run(rayon::current_num_threads)), 7);
    }

    #[test]
    fn the_caller_keeps_its_cores_and_joins_no_pool() {
        let cores = thread::available_parallelism().unwrap();
        assert!(run(rayon::current_thread_index).is_some());
        assert_eq!(rayon::current_thread_index(), None);
        assert_eq!(thread::available_parallelism().unwrap(), cores);
    }
}
