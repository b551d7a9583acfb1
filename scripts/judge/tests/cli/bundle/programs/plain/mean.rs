//! Prints the mean of a line of integers.

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let numbers = line.split(' ').map(|word| word.parse::<i32>().unwrap());
    let (sum, count) = numbers.fold((0, 0), |(sum, count), number| (sum + number, count + 1));
    println!("{:.3}", f64::from(sum) / f64::from(count));
}
