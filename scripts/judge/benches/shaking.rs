//! Measures a `.rs` file for BOJ: its bytes, and the wall time to bundle it beside that of one
//! `rustc -O` on the same solution with its whole library.

mod support;

use std::fs;
use std::path::Path;

use support::{median, seconds, Result, Workspace, JUDGE};

const ROUNDS: usize = 7;

const SUM: &str = "fn main() {
    common_io::run(|input, output| {
        let (a, b): (i64, i64) = input.read()?;
        output.line(a + b);
        Ok(())
    });
}";

const ONE_LIST: &str = "fn main() {
    let mut list = common_io::List7::default();
    list.add(1);
    println!(\"{list}\");
}";

fn main() -> Result {
    if !support::is_requested() {
        return Ok(());
    }
    let workspace = Workspace::new("shaking-speed")?;
    println!("solution                   whole  pruned  rustc -O  bundle / rustc");
    let common_io = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../common-io");
    measure(&workspace, "A+B on common-io", SUM, &common_io)?;

    let (manifest, library) = (
        "package = { name = 'common-io', edition = '2021' }",
        workspace.root.join("lists"),
    );
    workspace.write("lists/Cargo.toml", manifest)?;
    for count in [250, 1000, 4000] {
        workspace.write(
            "lists/src/lib.rs",
            &(0..count).map(list_type).collect::<String>(),
        )?;
        measure(
            &workspace,
            &format!("one type of {count}"),
            ONE_LIST,
            &library,
        )?;
    }
    Ok(())
}

/// One of many types whose methods have the same names.
fn list_type(number: usize) -> String {
    format!(
        "#[derive(Clone, Default)]
pub struct List{number}(Vec<usize>);

impl List{number} {{
    pub fn add(&mut self, value: usize) {{
        self.0.push(value + {number});
    }}

    pub fn sum(&self) -> usize {{
        self.0.iter().sum()
    }}
}}

impl std::fmt::Display for List{number} {{
    fn fmt(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {{
        write!(output, \"{{}}\", self.sum())
    }}
}}
"
    )
}

fn measure(workspace: &Workspace, title: &str, main: &str, library: &Path) -> Result {
    let manifest = format!(
        "package = {{ name = 'p', edition = '2021', metadata.judge.judges = ['boj'] }}
        dependencies.common-io.path = {library:?}"
    );
    workspace.write("p/Cargo.toml", &manifest)?;
    workspace.write("p/src/main.rs", main)?;
    let whole = format!(
        "{main}\n#[allow(warnings)] mod common_io {{ {} }}",
        with_modules(&library.join("src/lib.rs"))?
    );
    workspace.write("whole.rs", &whole.replace("crate::", "crate::common_io::"))?;

    let (mut rustc_times, mut ratios) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let rustc = seconds(
            workspace
                .command("rustc")
                .args(["--edition=2021", "-O", "whole.rs"]),
            0,
        )?;
        let bundle = seconds(workspace.command(JUDGE).args(["bundle", "--no-test"]), 0)?;
        fs::remove_dir_all(workspace.root.join("target/judge"))?;
        rustc_times.push(rustc);
        ratios.push(bundle / rustc);
    }
    let pruned = fs::metadata(workspace.root.join("target/submit/p.rs"))?.len();
    println!(
        "{title:24}{:8}{pruned:8}{:8.2} s{:15.2}x",
        whole.len(),
        median(rustc_times),
        median(ratios)
    );
    Ok(())
}

/// The text of `file`, with each of its modules in the place of its declaration.
fn with_modules(file: &Path) -> Result<String> {
    let mut text = String::new();
    for line in fs::read_to_string(file)?.lines() {
        match line
            .strip_prefix("mod ")
            .and_then(|rest| rest.strip_suffix(';'))
        {
            Some(name) => {
                let paths = [format!("{name}.rs"), format!("{name}/mod.rs")]
                    .map(|name| file.with_file_name(name));
                let path = paths
                    .iter()
                    .find(|path| path.exists())
                    .ok_or("a module is missing")?;
                text += &format!("mod {name} {{\n{}}}\n", with_modules(path)?);
            }
            None => text += &format!("{line}\n"),
        }
    }
    Ok(text)
}
