//! What a judge's linker is known to find: glibc 2.21 without libpthread, and libgcc's arithmetic.

/// All of this is in libc as of glibc 2.17: what std calls, and what solutions call for themselves.
const C_LIBRARY: &str = "\
    __cxa_atexit __errno_location __xpg_strerror_r _exit abort exit pause syscall sysconf getauxval \
    malloc calloc realloc free posix_memalign mmap mmap64 munmap mprotect getrlimit setrlimit \
    bcmp memchr memcmp memcpy memmove memrchr memset strlen strnlen strerror strtod strtol \
    read readv write writev poll ioctl isatty fcntl dup dup2 open open64 openat64 close lseek lseek64 \
    fstat fstat64 stat64 lstat64 __fxstat64 __lxstat64 __xstat64 getcwd readlink realpath \
    environ getenv getpid clock clock_gettime clock_nanosleep nanosleep time rand srand \
    sched_getaffinity sched_yield setenv unsetenv getuid signal kill fork execvp waitpid pipe2 \
    chdir chmod fchmod flock fsync fdatasync ftruncate64 futimens pread64 pwrite64 sendfile64 splice \
    mkdir rmdir opendir fdopendir readdir64 closedir dirfd rename linkat symlink unlink unlinkat \
    stdin stdout stderr getchar getchar_unlocked putchar putchar_unlocked puts printf scanf snprintf \
    fread fwrite fflush";
/// In libm, for `f64`, and with `f` at the end for `f32`.
const MATHS: &str = "\
    acos asin atan atan2 ceil cos cosh exp exp10 exp2 expm1 fdim floor fma fmax fmin fmod hypot \
    ldexp log log10 log1p log2 nearbyint pow rint round sin sincos sinh sqrt tan tanh trunc";
const ARITHMETIC: &str = "\
    __ashlti3 __ashrti3 __lshrti3 __multi3 __divti3 __modti3 __udivti3 __umodti3 __powidf2 __powisf2 \
    __fixdfti __fixsfti __fixunsdfti __fixunssfti __floattidf __floattisf __floatuntidf __floatuntisf";

pub fn is_on_every_judge(name: &str) -> bool {
    known().any(|known| known == name)
}

pub fn is_for_threads(name: &str) -> bool {
    name.starts_with("pthread_")
}

fn known() -> impl Iterator<Item = String> {
    let maths = MATHS
        .split(' ')
        .flat_map(|name| [name.to_owned(), format!("{name}f")]);
    C_LIBRARY
        .split(' ')
        .chain(ARITHMETIC.split(' '))
        .map(str::to_owned)
        .chain(maths)
}

#[cfg(test)]
mod tests {
    use crate::base::scratch::Scratch;
    use crate::base::tool::{self, CC};

    /// CI runs this against glibc 2.17 too.
    #[test]
    fn every_known_name_links_with_no_library_but_libm() {
        let pointers: String = super::known()
            .map(|name| format!(".quad {name}\\n"))
            .collect();
        let source = format!(
            "__asm__(\".pushsection .data\\n{pointers}.popsection\");\n\
             int main(void) {{ return 0; }}\n"
        );
        let scratch = Scratch::new(&std::env::temp_dir()).unwrap();
        let mut compiler = CC.command();
        compiler
            .arg(scratch.write("a.c", source).unwrap())
            .arg("-lm");
        assert_eq!(
            tool::output(compiler.arg("-o").arg(scratch.join("a"))),
            Ok(String::new())
        );
    }
}
