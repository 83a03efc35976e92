//! Reads the files of a zip archive one by one, so that those that are not wanted cost nothing.

use std::io::{self, BufRead, Cursor, ErrorKind, Read, Seek, SeekFrom, Take};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::result::ZipResult;
use zip::{CompressionMethod, ZipArchive};

/// A file or a buffer that holds an archive.
pub(crate) trait Packed: BufRead + Seek {}

impl<T: BufRead + Seek> Packed for T {}

pub(crate) fn is_archive(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// A file in an archive.
pub(crate) struct Member {
    pub name: String,
    /// What the archive claims that it unpacks to.
    pub size: u64,
    place: ZipResult<Place>,
}

struct Place {
    start: u64,
    length: u64,
    is_deflated: bool,
    checksum: u32,
}

/// One serves any number of archives. The zip crate makes an inflater for each file, and each
/// leaves a hole of 40 KiB in the heap, which the system's allocator does not use for the next.
pub(crate) struct Unzip(DeflateDecoder<Take<Box<dyn Packed>>>);

impl Default for Unzip {
    fn default() -> Self {
        let nothing: Box<dyn Packed> = Box::new(Cursor::new([]));
        Self(DeflateDecoder::new(nothing.take(0)))
    }
}

impl Unzip {
    /// Turns to the archive `packed`, and lists its files.
    pub(crate) fn open(&mut self, packed: Box<dyn Packed>) -> ZipResult<Vec<Member>> {
        let mut archive = ZipArchive::new(packed)?;
        let members = (0..archive.len()).map(|index| member(&mut archive, index)).collect();
        self.0.reset(archive.into_inner().take(0));
        Ok(members)
    }

    /// The first `most` bytes of a `member` of the archive that is open.
    pub(crate) fn read(&mut self, member: &Member, most: u64) -> io::Result<Vec<u8>> {
        let place = member.place.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        self.0.reset_data();
        self.0.get_mut().get_mut().seek(SeekFrom::Start(place.start))?;
        self.0.get_mut().set_limit(place.length);
        let content: &mut dyn Read = if place.is_deflated { &mut self.0 } else { self.0.get_mut() };
        let (mut content, mut bytes) = (CrcReader::new(content.take(most)), Vec::new());
        let is_whole = (content.read_to_end(&mut bytes)? as u64) < most;
        if is_whole && content.crc().sum() != place.checksum {
            return Err(io::Error::new(ErrorKind::InvalidData, "the checksum is wrong"));
        }
        Ok(bytes)
    }
}

fn member(archive: &mut ZipArchive<Box<dyn Packed>>, index: usize) -> Member {
    let unsupported = zip::result::ZipError::UnsupportedArchive;
    let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
    let file = archive.by_index_raw(index);
    let size = file.as_ref().map_or(0, |file| file.size());
    let place = file.and_then(|file| {
        let is_deflated = match file.compression() {
            _ if file.encrypted() => return Err(unsupported("the file needs a password")),
            CompressionMethod::Stored => false,
            CompressionMethod::Deflated => true,
            _ => return Err(unsupported("the file is packed by another method than deflate")),
        };
        let start = file.data_start().ok_or(unsupported("the file has no content"))?;
        Ok(Place { start, length: file.compressed_size(), is_deflated, checksum: file.crc32() })
    });
    Member { name, size, place }
}
