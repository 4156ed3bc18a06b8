fn main() {
    // `include_dir` cannot tell Cargo which folders it embeds.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");

    // Exactly one of these three is set.
    println!("cargo::rustc-check-cfg=cfg(desktop, phone, web)");
    let platform = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("android" | "ios") => "phone",
        // A browser's WebAssembly has no system.
        Ok("unknown") => "web",
        _ => "desktop",
    };
    println!("cargo::rustc-cfg={platform}");
}
