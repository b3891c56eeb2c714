//! Starts the threads of a job that lasts milliseconds.
//!
//! A scheduler may queue a thread behind the one that started or woke it, and move it to an idle
//! core only at a later tick. Linux in a virtual machine can lose a quarter of a build that way, so
//! there a pool with a thread for each of a few cores binds them, one to a core.

use std::io;
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// With more cores than this, a late thread costs little, and a core that is busy is better avoided.
const MOST_BOUND_CORES: usize = 4;

/// The cores of the thread that called [`start`], if that bound it to one of them.
static UNBOUND_CORES: OnceLock<Vec<usize>> = OnceLock::new();

/// Makes this thread the first of `count` that do all its parallel work from now on. With 0, there
/// is one for each core. If there can be no pool, rayon falls back on its global one.
pub(crate) fn start(count: usize) {
    let (pool, mut threads) = (ThreadPoolBuilder::new().num_threads(count), Vec::new());
    if let Ok(pool) = pool.use_current_thread().spawn_handler(keep_in(&mut threads)).build() {
        if let Some(cores) = bind([None].into_iter().chain(threads.iter().map(Some)).collect()) {
            UNBOUND_CORES.get_or_init(|| cores);
        }
        std::mem::forget(pool);
    }
}

/// Gives this thread all its cores back, so that the programs that it starts have them too.
pub(crate) fn unbind() {
    UNBOUND_CORES.get().inspect(|cores| cores::bind(None, cores));
}

/// Runs `job` in the caller's pool or, outside any, on threads that have ended when it returns.
pub(crate) fn run<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    if rayon::current_thread_index().is_some() {
        return job();
    }
    let mut threads = Vec::new();
    let done = match ThreadPoolBuilder::new().spawn_handler(keep_in(&mut threads)).build() {
        Ok(pool) => {
            bind(threads.iter().map(Some).collect());
            pool.install(job)
        }
        Err(_) => job(),
    };
    threads.into_iter().for_each(|thread| drop(thread.join()));
    done
}

fn keep_in(threads: &mut Vec<JoinHandle<()>>) -> impl FnMut(ThreadBuilder) -> io::Result<()> {
    |worker| thread::Builder::new().spawn(|| worker.run()).map(|thread| threads.push(thread))
}

/// Gives the cores, if it has bound the threads to them. `None` stands for the calling thread.
fn bind(threads: Vec<Option<&JoinHandle<()>>>) -> Option<Vec<usize>> {
    let cores = cores::own_first();
    (threads.len() == cores.len() && cores.len() <= MOST_BOUND_CORES).then(|| {
        threads.into_iter().zip(&cores).for_each(|(thread, &core)| cores::bind(thread, &[core]));
        cores
    })
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod cores {
    use std::os::unix::thread::JoinHandleExt;
    use std::thread::JoinHandle;

    const SIZE: usize = size_of::<libc::cpu_set_t>();

    /// The cores that this thread may run on, from the one that it is on.
    pub(super) fn own_first() -> Vec<usize> {
        // SAFETY: zeros are an empty set of this size, which a call that fails leaves empty.
        let (mut cores, own): (Vec<_>, _) = unsafe {
            let mut set = std::mem::zeroed();
            libc::sched_getaffinity(0, SIZE, &mut set);
            ((0..8 * SIZE).filter(|&it| libc::CPU_ISSET(it, &set)).collect(), libc::sched_getcpu())
        };
        cores.sort_by_key(|&core| core != own as usize);
        cores
    }

    pub(super) fn bind(thread: Option<&JoinHandle<()>>, cores: &[usize]) {
        // SAFETY: as above, and the handle keeps the thread's id valid.
        unsafe {
            let mut set = std::mem::zeroed();
            cores.iter().for_each(|&core| libc::CPU_SET(core, &mut set));
            let thread = thread.map_or(libc::pthread_self(), |it| it.as_pthread_t());
            libc::pthread_setaffinity_np(thread, SIZE, &set);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod cores {
    pub(super) fn own_first() -> Vec<usize> {
        Vec::new()
    }

    pub(super) fn bind(_: Option<&std::thread::JoinHandle<()>>, _: &[usize]) {}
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
    fn a_thread_that_is_unbound_has_all_its_cores_again() {
        let cores = || thread::available_parallelism().unwrap();
        let before = cores();
        let after = thread::spawn(move || {
            start(0);
            unbind();
            cores()
        });
        assert_eq!(after.join().unwrap(), before);
    }

    #[test]
    fn the_caller_keeps_its_cores_and_joins_no_pool() {
        let cores = thread::available_parallelism().unwrap();
        assert!(run(rayon::current_thread_index).is_some());
        assert_eq!(rayon::current_thread_index(), None);
        assert_eq!(thread::available_parallelism().unwrap(), cores);
    }
}
