//! The printing macros. Each expands to a block with one statement, as std's does, so that its
//! temporaries are dropped at the same time.

#[macro_export]
macro_rules! print {
    ($($arguments:tt)*) => {{
        $crate::__private::print($crate::format_args!($($arguments)*));
    }};
}

#[macro_export]
macro_rules! println {
    () => {
        $crate::println!("")
    };
    ($($arguments:tt)*) => {{
        $crate::__private::println($crate::format_args!($($arguments)*));
    }};
}

#[macro_export]
macro_rules! eprint {
    ($($arguments:tt)*) => {{
        $crate::__private::eprint($crate::format_args!($($arguments)*), "");
    }};
}

#[macro_export]
macro_rules! eprintln {
    () => {
        $crate::eprintln!("")
    };
    ($($arguments:tt)*) => {{
        $crate::__private::eprint($crate::format_args!($($arguments)*), "\n");
    }};
}
