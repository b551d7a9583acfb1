//! Answers `push X`, `pop` and `size` on a stack.

fn main() {
    common_io::run(|input, output| {
        let mut stack: Vec<i32> = Vec::new();
        for _ in 0..input.read::<usize>()? {
            match input.token()? {
                b"push" => stack.push(input.read()?),
                b"pop" => output.line(stack.pop().unwrap_or(-1)),
                _ => output.line(stack.len()),
            }
        }
        Ok(())
    });
}
