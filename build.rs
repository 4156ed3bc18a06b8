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

    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_windows_icon();
    }
}

/// Gives the program the icon, name and version that Explorer shows.
fn embed_windows_icon() {
    const ICON: &str = "packaging/windows/sugarfall.ico";
    println!("cargo::rerun-if-changed={ICON}");
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Sugarfall")
        .set("FileDescription", "Sugarfall")
        .compile()
        .expect("the Windows SDK or MinGW has a resource compiler");
}
