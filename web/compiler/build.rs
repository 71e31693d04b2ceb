fn main() {
    // The library's limits on nesting suit a native thread's stack; WebAssembly's default is 1 MB.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=8388608");
    }
}
