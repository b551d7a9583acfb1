use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    // An example to replace: asks for each of the judge's numbers, and tells their sum.
    let mut sum = 0;
    for i in 1..=input.read::<usize>()? {
        output.line(("? ", i));
        output.flush();
        sum += input.read::<i64>()?;
    }
    output.line(("! ", sum));
    Ok(())
}
