//! More stack for deep recursion.
//!
//! `stacker` serves nearly every target, but builds its assembly with a C compiler, which adds ten seconds of CPU to a
//! first build. So the common targets use `corosensei`, whose assembly is inline.

/// The most stack that is used between two calls of `grow`.
const RED_ZONE: usize = 128 << 10;

/// The size of each new piece of stack.
const PIECE: usize = 2 << 20;

/// Runs `work`, on a new piece of stack if little is left. Every recursion on the input calls it.
#[inline]
pub fn grow<R>(work: impl FnOnce() -> R) -> R {
    if target::has_room() { work() } else { with_more_room(work) }
}

#[cold]
#[inline(never)]
fn with_more_room<R>(work: impl FnOnce() -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    target::make_room(&mut || {
        if let Some(work) = work.take() {
            result = Some(work());
        }
    });
    result.expect("the work has run")
}

#[cfg(not(all(unix, any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod target {
    #[inline]
    pub fn has_room() -> bool {
        stacker::remaining_stack().is_some_and(|left| left >= super::RED_ZONE)
    }

    pub fn make_room(work: &mut dyn FnMut()) {
        stacker::grow(super::PIECE, work);
    }
}

#[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod target {
    use std::cell::Cell;

    use corosensei::stack::{DefaultStack, Stack};

    use super::{PIECE, RED_ZONE};

    /// Safe code cannot ask how large the caller's stack is. So recursion leaves that stack this far below the
    /// shallowest call of `grow`.
    const BORROWED: usize = 32 << 10;

    /// The addresses at which recursion may go on: `depth` bytes, from `top` down.
    #[derive(Clone, Copy)]
    struct Room {
        top: usize,
        depth: usize,
    }

    thread_local! {
        static ROOM: Cell<Room> = const { Cell::new(Room { top: 0, depth: 0 }) };
        /// The piece that was last left, so that a loop at the edge of the room maps no memory.
        static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    }

    /// Puts the room back, also after a panic.
    struct Restore(Room);

    impl Drop for Restore {
        fn drop(&mut self) {
            ROOM.set(self.0);
        }
    }

    #[inline]
    fn here() -> usize {
        let marker = std::mem::MaybeUninit::<u8>::uninit();
        marker.as_ptr().addr()
    }

    #[inline]
    pub fn has_room() -> bool {
        let Room { top, depth } = ROOM.get();
        top.wrapping_sub(here()) < depth
    }

    pub fn make_room(work: &mut dyn FnMut()) {
        // This frame lies below the caller's, whose next call should find itself inside the room.
        let top = here() + BORROWED / 8;
        if top >= ROOM.get().top {
            ROOM.set(Room { top, depth: BORROWED });
            return work();
        }
        // A destructor may get here after the thread has dropped its spare piece.
        let spare = SPARE.try_with(Cell::take).ok().flatten();
        let mut piece = spare.unwrap_or_else(|| DefaultStack::new(PIECE).expect("there is memory for more stack"));
        let _restore = Restore(ROOM.replace(Room { top: piece.base().get(), depth: PIECE - RED_ZONE }));
        corosensei::on_stack(&mut piece, work);
        let _ = SPARE.try_with(|spare| spare.set(Some(piece)));
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::grow;

    /// Takes over a kilobyte for each level.
    fn descend(levels: usize, at_bottom: fn()) -> usize {
        let frame = black_box([1u8; 1024]);
        if levels == 0 {
            at_bottom();
            return 0;
        }
        grow(|| descend(levels - 1, at_bottom)) + usize::from(black_box(&frame)[0])
    }

    fn on_small_thread(work: fn()) {
        std::thread::Builder::new().stack_size(96 << 10).spawn(work).unwrap().join().unwrap();
    }

    #[test]
    fn a_small_thread_recurses_through_many_pieces_again_and_again() {
        on_small_thread(|| (0..3).for_each(|_| assert_eq!(descend(20_000, || ()), 20_000)));
    }

    #[test]
    fn a_panic_crosses_the_pieces_and_recursion_works_after_it() {
        on_small_thread(|| {
            let panic = std::panic::catch_unwind(|| descend(5_000, || std::panic::resume_unwind(Box::new(7))));
            assert_eq!(panic.unwrap_err().downcast_ref(), Some(&7));
            assert_eq!(descend(5_000, || ()), 5_000);
        });
    }

    #[test]
    fn a_destructor_recurses_while_its_thread_ends() {
        struct Deep;
        impl Drop for Deep {
            fn drop(&mut self) {
                assert_eq!(descend(5_000, || ()), 5_000);
            }
        }
        thread_local!(static DEEP: Deep = const { Deep });
        on_small_thread(|| {
            DEEP.with(|_| ());
            descend(5_000, || ());
        });
    }
}
