//! Unpacks gzip.

use std::io::{self, Cursor, Read};

use flate2::bufread::GzDecoder;

pub(crate) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b, 0x08])
}

/// One serves any number of files. A new inflater for each would leave a hole of 40 KiB in the
/// heap, which the system's allocator does not use for the next.
pub(crate) struct Gunzip(GzDecoder<Cursor<Vec<u8>>>);

impl Default for Gunzip {
    fn default() -> Self {
        Self(GzDecoder::new(Cursor::default()))
    }
}

impl Gunzip {
    /// Adds what `packed` holds to `bytes`, until those are `most`. After an error they have what
    /// came before the damage.
    pub(crate) fn unpack(
        &mut self,
        packed: Vec<u8>,
        most: u64,
        bytes: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut rest = Cursor::new(packed);
        // Files that are joined end to end are one file.
        while is_gzip(&rest.get_ref()[rest.position() as usize..]) && (bytes.len() as u64) < most {
            self.0.reset(rest);
            (&mut self.0).take(most - bytes.len() as u64).read_to_end(bytes)?;
            rest = self.0.reset(Cursor::default());
        }
        Ok(())
    }
}
