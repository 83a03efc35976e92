//! Keeps the system's allocator within the limits on memory, and ends cleanly where it has none left.

use std::alloc::{GlobalAlloc, Layout, System};

/// Tunes glibc's allocator. It must be called before any thread is started.
pub fn tune() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use rustix::process::{Resource, getrlimit};

        // SAFETY: `mallopt` takes any two numbers, and no other thread allocates yet.
        let set = |option, value| unsafe { libc::mallopt(option, value) };
        // glibc keeps a freed table for the thread that had it, while another strategy leases the
        // same bytes anew. With a fixed threshold, each large block goes back to the system at once.
        set(libc::M_MMAP_THRESHOLD, 128 << 10);
        // glibc reserves 64 MiB for each thread that allocates, so under `ulimit -v` the solver's
        // threads would leave nothing for its tables. This allows one arena for each GiB.
        if let Some(bytes) = getrlimit(Resource::As).current {
            set(libc::M_ARENA_MAX, (bytes >> 30).clamp(1, 64) as i32);
        }
    }
}

/// The system's allocator. Where that fails, the program refuses its input instead of aborting.
struct Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing;

// SAFETY: Each call goes to `System` unchanged, and so does each block that it returns.
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    const MESSAGE: &str = "error: out of memory; the system allows too little (see `ulimit -a`)\n";
    const PAST_A_LIMIT: i32 = 2;
    if block.is_null() {
        // SAFETY: The pointer and the length are those of `MESSAGE`. Neither call allocates.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(PAST_A_LIMIT);
        }
    }
    block
}
