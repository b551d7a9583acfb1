//! Reads a weight and a value from each of 2000 lines, and prints the most value that fits.

const CAPACITY: usize = 100_000;

fn main() {
    let mut best: Vec<u64> = vec![0; CAPACITY + 1];
    for _ in 0..2000 {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let item: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        let (weight, value) = (item[0] as usize % 1000, item[1]);
        for room in (weight..=CAPACITY).rev() {
            best[room] = best[room].max(best[room - weight] + value);
        }
    }
    println!("{}", best[CAPACITY]);
}
