//! What a judge's linker is known to find: glibc 2.21 without libpthread, and libgcc's arithmetic.

/// The lean std imports this where a program needs a thread that runs beside another.
pub const NEEDS_THREADS: &str = "__needs_threads";

/// These functions do not read, write, wait or exit, so they cannot tell when output is written.
const NO_IO: &str = "\
    __cxa_atexit __cxa_finalize __errno_location __xpg_strerror_r sysconf getauxval \
    malloc calloc realloc free posix_memalign mmap mmap64 munmap mprotect getrlimit setrlimit \
    bcmp memchr memcmp memcpy memmove memrchr memset strlen strnlen strerror strtod strtof strtol \
    fstat fstat64 __fxstat64 open open64 strndup snprintf environ getenv getpid getuid isatty \
    clock clock_gettime time rand srand";
/// The other functions that std or solutions call. All of them are in glibc 2.17.
const C_LIBRARY: &str = "\
    _exit abort exit pause syscall \
    read readv write writev poll ioctl fcntl dup dup2 openat64 close lseek lseek64 \
    stat64 lstat64 __lxstat64 __xstat64 getcwd readlink realpath \
    clock_nanosleep nanosleep \
    sched_getaffinity sched_yield setenv unsetenv signal kill fork execvp waitpid pipe2 \
    chdir chmod fchmod flock fsync fdatasync ftruncate64 futimens pread64 pwrite64 sendfile64 splice \
    mkdir rmdir opendir fdopendir readdir64 closedir dirfd rename linkat symlink unlink unlinkat \
    stdin stdout stderr getchar getchar_unlocked putchar putchar_unlocked puts printf scanf \
    fread fwrite fflush";
/// These functions are in libm: as they stand for `f64`, and with `f` at the end for `f32`.
const MATHS: &str = "\
    acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fdim \
    floor fma fmax fmin fmod hypot ldexp lgamma log log10 log1p log2 nearbyint pow rint round sin \
    sincos sinh sqrt tan tanh tgamma trunc";
const ARITHMETIC: &str = "\
    __ashlti3 __ashrti3 __lshrti3 __multi3 __divti3 __modti3 __udivti3 __umodti3 __powidf2 __powisf2 \
    __fixdfti __fixsfti __fixunsdfti __fixunssfti __floattidf __floattisf __floatuntidf __floatuntisf";

pub fn is_on_every_judge(name: &str) -> bool {
    known().any(|known| known == name)
}

/// Whether a program can call `name` while lines that it has printed are still unwritten.
pub fn does_no_io(name: &str) -> bool {
    // An old system lacks `statx`, but std imports it weakly.
    name == "statx" || without_io().any(|without_io| without_io == name)
}

pub fn is_for_threads(name: &str) -> bool {
    name.starts_with("pthread_") || name == NEEDS_THREADS
}

fn known() -> impl Iterator<Item = String> {
    without_io().chain(C_LIBRARY.split(' ').map(str::to_owned))
}

fn without_io() -> impl Iterator<Item = String> {
    let maths = MATHS
        .split(' ')
        .flat_map(|name| [name.to_owned(), format!("{name}f")]);
    let others = NO_IO.split(' ').chain(ARITHMETIC.split(' '));
    others.map(str::to_owned).chain(maths)
}

#[cfg(test)]
mod tests {
    use crate::base::Scratch;
    use crate::bundle::compile;
    use crate::process::tool::{self, CC};
    use crate::project::Format;

    /// CI runs this against glibc 2.17 too.
    #[test]
    fn every_known_name_links_with_no_library_but_libm() {
        if let Some(reason) = compile::why_untestable(Format::C).unwrap() {
            return eprintln!("skipped, because {reason}");
        }
        let pointers: String = super::known()
            .map(|name| format!(".quad {name}\\n"))
            .collect();
        let source = format!(
            "__asm__(\".pushsection .data\\n{pointers}.popsection\");\n\
             int main(void) {{ return 0; }}\n"
        );
        let scratch = Scratch::for_test();
        let (source, mut compiler) = (scratch.write("a.c", source).unwrap(), CC.command());
        compiler
            .arg(source)
            .args(["-lm", "-o"])
            .arg(scratch.join("a"));
        assert_eq!(tool::output(&mut compiler), Ok(String::new()));
    }
}
