//! A scene in a link's fragment: `#scene=1.` and then its JSON, compressed with zlib, in base64url.
//! The digit is the version of this wrapping; the scene inside has its own.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::table::MAX_BYTES;
use crate::svm::{Error, require};

const MARK: &str = "#scene=";

pub fn fragment(json: &str) -> String {
    format!(
        "{MARK}1.{}",
        URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 6))
    )
}

/// Whether `text` is a fragment, or a whole address, that holds a scene.
pub fn is_link(text: &str) -> bool {
    text.contains(MARK) && !text.trim().contains(char::is_whitespace)
}

/// The JSON in a link. zlib's checksum tells if any of it was lost or changed.
pub fn json(link: &str) -> Result<String, Error> {
    let damaged =
        || Error("the link is damaged or cut short. Ask for it again, and copy all of it".into());
    let too_large = || "the link holds more than 20 MB, which is the limit".to_string();
    let (version, data) = link
        .trim()
        .split_once(MARK)
        .and_then(|(_, rest)| rest.split_once('.'))
        .ok_or_else(damaged)?;
    let version: u32 = version.parse().map_err(|_| damaged())?;
    require(version == 1, || {
        format!("the link is of version {version}, and needs a newer svm-lab than this one")
    })?;
    require(data.len() <= MAX_BYTES, too_large)?;
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { Error(too_large()) } else { damaged() }
    })?;
    String::from_utf8(bytes).map_err(|_| damaged())
}
