//! Large zeroed arrays, aligned for vector loads.

use std::io;

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory straight from the operating system, on huge pages where it has them. Those make
/// a matrix several times quicker to fill, and spare a search most of its TLB misses.
pub struct Buffer {
    map: MmapMut,
    start: usize,
    len: usize,
}

impl Buffer {
    pub fn zeroed(len: usize) -> io::Result<Self> {
        if len < HUGE_PAGE {
            return Ok(Self { map: MmapMut::map_anon(len.max(1))?, start: 0, len });
        }
        let map = MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { start: map.as_ptr().align_offset(HUGE_PAGE), map, len })
    }

    #[inline(always)]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[self.start..][..self.len])
    }

    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[self.start..][..self.len])
    }
}
