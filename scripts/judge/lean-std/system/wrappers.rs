//! Calls of the C library that could tell that [stdout](crate::io::stdout) is written late.
//!
//! In a program that prints, the tool's linker sends each call of `NAME` to `__wrap_NAME`, as
//! `ld --wrap` does. That first writes what std would have written by then.

use crate::io::stdout;

/// Every argument travels in a register of its own, so its type does not matter here.
macro_rules! wrap {
    ($($name:ident($($argument:ident),*);)*) => {$(
        const _: () = {
            #[allow(clashing_extern_declarations)]
            extern "C" {
                #[link_name = concat!("__real_", stringify!($name))]
                fn real($($argument: usize),*) -> usize;
            }

            #[export_name = concat!("__wrap_", stringify!($name))]
            unsafe extern "C" fn $name($($argument: usize),*) -> usize {
                stdout::catch_up();
                // SAFETY: these are the arguments that the caller meant for it.
                unsafe { real($($argument),*) }
            }
        };
    )*};
}

wrap! {
    _exit(status);
    abort();
    close(file);
    lseek64(file, offset, origin);
    read(file, bytes, length);
    syscall(number, a, b, c, d, e, f);
    write(file, bytes, length);
}
