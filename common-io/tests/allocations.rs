//! What a solution may do once for each value must not allocate a stream's buffer. Counting the allocated
//! bytes shows that without a clock.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use common_io::{Error, Readable, Reader, Result};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local!(static BYTES: Cell<usize> = const { Cell::new(0) });

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.with(|bytes| bytes.set(bytes.get() + layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The bytes that `call` allocates, with a reader on `text`.
fn allocated(text: &str, call: impl FnOnce(&mut Reader)) -> usize {
    let mut input = Reader::from_bytes(text);
    let before = BYTES.with(Cell::get);
    call(&mut input);
    BYTES.with(Cell::get) - before
}

#[test]
fn scanning_a_type_of_ones_own_allocates_little() {
    struct Id(u8);

    impl Readable for Id {
        fn read_from(input: &mut Reader) -> Result<Id> {
            input.read().map(Id)
        }
    }

    let bytes = allocated("1,2\n", |input| {
        assert!(matches!(input.scan("{},{}"), Ok((Id(1), Id(2)))));
    });
    assert!(bytes < 256, "{bytes}");
}

#[test]
fn an_error_allocates_little() {
    let makers: [fn(&mut Reader) -> Error; 5] = [
        |input| input.read::<u8>().unwrap_err(),
        |input| input.scan::<u8>("({})").unwrap_err(),
        |input| input.error("odd"),
        |_| Error::new("odd"),
        |_| "x".parse::<u8>().unwrap_err().into(),
    ];
    for make in makers {
        let bytes = allocated("x\n", |input| drop(make(input)));
        assert!(bytes < 2048, "{bytes}");
    }
}
