// Each number from 1 on panics in another way. The last line must never be written.

use std::cell::RefCell;
use std::hint::black_box;

#[derive(Debug, PartialEq)]
struct OnlyPrintedByAPanic(f64);

fn main() {
    common_io::run(|input, output| {
        let way: usize = input.read()?;
        let (mut bytes, cell) = (vec![0_u8; way], RefCell::new(way));
        match way {
            1 => output.line(bytes[black_box(way)]),
            2 => output.line(way / black_box(0)),
            3 => output.line(black_box(None::<u8>).unwrap()),
            4 => black_box(Err(OnlyPrintedByAPanic(1.0))).unwrap(),
            5 => assert_eq!(
                OnlyPrintedByAPanic(way as f64),
                OnlyPrintedByAPanic(black_box(0.5))
            ),
            6 => panic!("{:?}", OnlyPrintedByAPanic(way as f64)),
            7 => output.line(&black_box("é")[1..]),
            8 => {
                *black_box(&cell).borrow_mut() +=
                    *cell.borrow() + cell.borrow_mut().count_ones() as usize
            }
            9 => bytes.reserve(black_box(usize::MAX)),
            10 => bytes.reserve(black_box(1 << 60)),
            11 => bytes.insert(black_box(99), 0),
            12 => bytes.copy_from_slice(black_box(b"short")),
            13 => std::panic::panic_any(way),
            14 => std::panic::resume_unwind(Box::new(way)),
            _ => {}
        }
        output.line(black_box(bytes).len());
        Ok(())
    });
}
