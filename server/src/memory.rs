//! Hands freed memory back to the system. Left alone, glibc keeps a password's hash buffer and a dropped index for good.
#![allow(unsafe_code, reason = "the allocator is tuned only through C")]

pub fn return_large_blocks_at_once() {
    #[cfg(target_env = "gnu")]
    for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes two integers, and the allocator's own lock.
        unsafe { libc::mallopt(setting, 2 << 20) };
    }
}

pub fn return_the_rest() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it touches only memory that is free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0)
    };
}
