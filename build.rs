fn main() {
    // `include_dir` cannot tell Cargo which folders it embeds.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");

    println!("cargo::rustc-check-cfg=cfg(desktop)");
    if !matches!(
        std::env::var("CARGO_CFG_TARGET_OS").as_deref(),
        Ok("android" | "ios")
    ) {
        println!("cargo::rustc-cfg=desktop");
    }
}
