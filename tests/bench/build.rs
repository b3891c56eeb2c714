//! Compiles the C side of the benchmark.

fn main() {
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-changed=../../runtime/c/include");
    cc::Build::new().file("c/lookups.c").include("../../runtime/c/include").compile("lookups");
}
