//! Large zeroed arrays, aligned for vector loads.

use std::io;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

pub struct Buffer {
    memory: Memory,
    start: usize,
    len: usize,
}

enum Memory {
    Mapped(MmapMut),
    Heap(Vec<CacheLine>),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

impl Buffer {
    /// Zeroed memory straight from the operating system, on huge pages where it has them. Huge pages
    /// make a matrix several times quicker to fill, and spare a search most of its TLB misses.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        if len < HUGE_PAGE || cfg!(target_family = "wasm") {
            return Ok(Self::on_heap(len));
        }
        let map = MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { start: map.as_ptr().align_offset(HUGE_PAGE), memory: Memory::Mapped(map), len })
    }

    /// Zeroed memory from the allocator, which can hand out the same pages again and again.
    pub fn on_heap(len: usize) -> Self {
        Self { memory: Memory::Heap(vec![CacheLine::zeroed(); len.div_ceil(64)]), start: 0, len }
    }

    #[inline(always)]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        let bytes: &[u8] = match &self.memory {
            Memory::Mapped(map) => map,
            Memory::Heap(lines) => bytemuck::cast_slice(lines),
        };
        bytemuck::cast_slice(&bytes[self.start..][..self.len])
    }

    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        let bytes: &mut [u8] = match &mut self.memory {
            Memory::Mapped(map) => map,
            Memory::Heap(lines) => bytemuck::cast_slice_mut(lines),
        };
        bytemuck::cast_slice_mut(&mut bytes[self.start..][..self.len])
    }
}
