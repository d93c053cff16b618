//! An indicatif bar, whose spinner is turned by a thread of its own.
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use std::{thread::sleep, time::Duration};

fn main() {
    let template = "{spinner:.green} Unpacking {bar:32.cyan} {pos}/{len}, {eta} left";
    let bar = ProgressBar::new(120).with_style(ProgressStyle::with_template(template).unwrap());
    bar.enable_steady_tick(Duration::from_millis(100));
    for _ in (0..120).progress_with(bar) {
        sleep(Duration::from_millis(30));
    }
    println!("Unpacked");
}
