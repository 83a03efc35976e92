//! Goes through the files of a zip or tar archive, so that those that are not read cost nothing.

use std::io::{self, Read, Seek, SeekFrom};

use rustc_hash::FxHashSet;
use zip::ZipArchive;
use zip::read::{ZipFile, ZipReadOptions, read_zipfile_from_stream_with_options};
use zip::result::{ZipError, ZipResult};

/// A file of an archive.
pub(crate) struct Member<'a> {
    /// What the archive claims that it unpacks to.
    pub size: u64,
    pub content: &'a mut dyn Read,
}

/// This is shown each file under its name, and says whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&str, io::Result<Member>) -> bool;

pub(crate) fn each_in_tar(packed: &[u8], visit: Visit) -> io::Result<()> {
    for entry in tar::Archive::new(packed).entries()? {
        let mut entry = entry?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let is_file = entry.header().entry_type().is_file();
        if is_file && !visit(&name, Ok(Member { size: entry.size(), content: &mut entry })) {
            break;
        }
    }
    Ok(())
}

/// Of files with one name, the earlier come first.
pub(crate) fn each_in_zip(mut packed: impl Read + Seek, visit: Visit) -> io::Result<()> {
    let mut archive = ZipArchive::new(&mut packed)?;
    let indices = 0..archive.len();
    let record = |index| Some(archive.by_index_raw(index).ok()?.central_header_start());
    let listed: FxHashSet<u64> = indices.clone().filter_map(record).collect();
    let mut next = archive.central_directory_start();
    let offset = archive.offset();

    // Of files with one name the zip crate lists only the last, so the directory is read for others.
    let last = listed.iter().copied().max().unwrap_or(0);
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    while next < last {
        let mut record = [0; 46];
        packed.seek(SeekFrom::Start(next))?;
        packed.read_exact(&mut record)?;
        if !listed.contains(&next) {
            let mut name = vec![0; number(&record[28..30]) as usize];
            packed.read_exact(&mut name)?;
            packed.seek(SeekFrom::Start(offset + number(&record[42..])))?;
            let facts = ZipReadOptions::new()
                .override_crc(number(&record[16..20]) as u32)
                .override_compressed_size(number(&record[20..24]))
                .override_uncompressed_size(number(&record[24..28]));
            let file = read_zipfile_from_stream_with_options(&mut packed, facts);
            let file = file.and_then(|file| file.ok_or(ZipError::FileNotFound));
            if !show(&String::from_utf8_lossy(&name), file, visit) {
                return Ok(());
            }
        }
        next += 46 + record[28..34].chunks(2).map(number).sum::<u64>();
    }

    let mut archive = ZipArchive::new(packed)?;
    for index in indices {
        let name = archive.name_for_index(index).and_then(Result::ok).map(String::from);
        if !show(&name.unwrap_or_default(), archive.by_index(index), visit) {
            break;
        }
    }
    Ok(())
}

fn show(name: &str, file: ZipResult<ZipFile<impl Read>>, visit: Visit) -> bool {
    match file {
        Ok(mut file) => visit(name, Ok(Member { size: file.size(), content: &mut file })),
        Err(error) => visit(name, Err(error.into())),
    }
}
