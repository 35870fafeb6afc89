//! Large tables on huge pages, where the system has them.
//! Tables are read at random, and with small pages nearly every read also misses the address cache.

/// A table of `len` slots, each made by `empty`.
pub fn table<T>(len: usize, empty: impl FnMut() -> T) -> Vec<T> {
    let mut slots = Vec::with_capacity(len);
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(slots.spare_capacity_mut());
    slots.resize_with(len, empty);
    slots
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let bytes = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no byte. A refusal costs only speed.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}
