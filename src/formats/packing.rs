//! Tells gzip, zip and tar files by their first bytes, and unpacks gzip.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

pub(crate) fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b, 0x08])
}

pub(crate) fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// A tar archive has no fixed mark, but its header holds its own checksum.
pub(crate) fn is_tar(start: &[u8]) -> bool {
    const FIELD: std::ops::Range<usize> = 148..156;
    let Some(header) = start.get(..512).filter(|header| header.contains(&0)) else { return false };
    let counted = |(place, &byte)| u32::from(if FIELD.contains(&place) { b' ' } else { byte });
    let stated = String::from_utf8_lossy(&header[FIELD]);
    u32::from_str_radix(stated.trim_matches([' ', '\0']), 8)
        == Ok(header.iter().enumerate().map(counted).sum())
}

/// Adds what `packed` holds to `bytes`, until those are `most`. After an error they have what came
/// before the damage.
pub(crate) fn gunzip(mut packed: &[u8], most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    // Files that are joined end to end are one file, and padding may follow them.
    while is_gzip(packed) && (bytes.len() as u64) < most {
        GzDecoder::new(&mut packed).take(most - bytes.len() as u64).read_to_end(bytes)?;
    }
    Ok(())
}
