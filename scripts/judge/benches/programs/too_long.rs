//! The mean of each name's amounts, from the lowest. Its parts of std are too many for ZeroJudge.

use std::collections::HashMap;

fn main() {
    common_io::run(|input, output| {
        let mut amounts: HashMap<String, Vec<f64>> = HashMap::new();
        for _ in 0..input.read::<usize>()? {
            let (name, amount): (String, f64) = input.read()?;
            amounts.entry(name).or_default().push(amount);
        }
        let mean = |list: Vec<f64>| list.iter().sum::<f64>() / list.len() as f64;
        let mut means: Vec<_> = amounts
            .into_iter()
            .map(|(name, list)| (mean(list), name))
            .collect();
        means.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (mean, name) in means {
            writeln!(output, "{name} {mean}");
        }
        Ok(())
    });
}
