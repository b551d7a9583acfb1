//! Scenarios in the sample grader's format, on boards from nearly empty to nearly full.

use testkit::generator;

fn main() {
    generator::run(|rng| {
        let scenarios = rng.size(1..=1000);
        println!("{scenarios}");
        for _ in 0..scenarios {
            println!("{}", rng.range(0..64));
            let density = rng.pick(&[0.5, 0.02, 0.98]);
            for _ in 0..8 {
                let coins = (0..8).map(|_| if rng.chance(density) { '1' } else { '0' });
                println!("{}", coins.collect::<String>());
            }
        }
    });
}
