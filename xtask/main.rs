//! `wasm-bindgen --target web`, as `scripts/lib/wasm.js` needs it.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (input, folder, name, keeps_names) = match args.as_slice() {
        [input, folder, name] => (input, folder, name, false),
        [input, folder, name, flag] if flag == "--keep-names" => (input, folder, name, true),
        _ => return Err("usage: xtask INPUT.wasm OUT_FOLDER OUT_NAME [--keep-names]".into()),
    };
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .demangle(keeps_names)
        .remove_name_section(!keeps_names)
        .generate(folder)?;
    Ok(())
}
