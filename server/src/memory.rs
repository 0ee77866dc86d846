//! Hands freed memory back to the system. Left alone, glibc keeps a password's hash buffer and a dropped index for good.
#![allow(unsafe_code, reason = "the allocator is tuned only through C")]

pub fn return_large_blocks_at_once() {
    #[cfg(target_env = "gnu")]
    for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes two integers, and the allocator's own lock.
        unsafe { libc::mallopt(setting, 2 << 20) };
    }
}

/// The heap's free pages, and the program's own that have been run or served once. Those stay in the system's file cache.
pub fn return_the_rest() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: trimming touches only free memory. Between the linker's two marks lies only what is never written, which
    // is mapped again from the file when it is next used.
    unsafe {
        unsafe extern "C" {
            static __executable_start: u8;
            static etext: u8;
        }
        libc::malloc_trim(0);
        let (start, end) = (&raw const __executable_start, &raw const etext);
        // Short of the last page, which data may share, at any page size.
        libc::madvise(start.cast_mut().cast(), (end.addr() - start.addr()) & !0xFFFF, libc::MADV_DONTNEED);
    }
}
