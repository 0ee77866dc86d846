//! Files that are too large for memory, read and written a piece at a time. The browser keeps a large blob on disk.

use std::{
    cell::Cell,
    io::{self, SeekFrom},
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures::{AsyncBufRead, AsyncRead, AsyncSeek, AsyncWrite, FutureExt, future::LocalBoxFuture};
use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::{bytes_of, call, describe, property, settled};

const PIECE: usize = 1 << 20;

thread_local! {
    /// Every piece passes through it. A browser lets some 100 MB of dropped buffers pile up before it frees them.
    static SPARE: Cell<Option<ArrayBuffer>> = const { Cell::new(None) };
}

fn spare() -> Uint8Array {
    Uint8Array::new(&SPARE.take().unwrap_or_else(|| ArrayBuffer::new(PIECE as u32)))
}

async fn read_piece(piece: Blob) -> Result<Vec<u8>, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"mode".into(), &"byob".into())?;
    // Safari cannot read into a buffer of ours.
    let Ok(reader) = call(&call(&piece, "stream", &[])?, "getReader", &[options.into()]) else {
        return bytes_of(&piece).await;
    };
    let mut bytes = Vec::with_capacity(piece.size() as usize);
    loop {
        let result: JsValue = settled(call(&reader, "read", &[spare().into()]).map(JsCast::unchecked_into)).await?;
        let read: Uint8Array = property(&result, "value").ok_or("the file's stream was cancelled")?.unchecked_into();
        SPARE.set(Some(read.buffer()));
        let start = bytes.len();
        bytes.resize(start + read.length() as usize, 0);
        read.copy_to(&mut bytes[start..]);
        if read.length() == 0 {
            return Ok(bytes);
        }
    }
}

fn failed(error: JsValue) -> io::Error {
    io::Error::other(describe(&error))
}

#[derive(Default)]
pub struct BlobWriter {
    pieces: Array,
    unwritten: Vec<u8>,
}

impl BlobWriter {
    /// Flush it first.
    pub fn finish(self) -> Result<Blob, JsValue> {
        Blob::new_with_blob_sequence(&self.pieces)
    }
}

impl AsyncWrite for BlobWriter {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.unwritten.extend(bytes);
        if self.unwritten.len() < PIECE {
            Poll::Ready(Ok(bytes.len()))
        } else {
            self.poll_flush(context).map_ok(|()| bytes.len())
        }
    }

    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        for bytes in self.unwritten.chunks(PIECE) {
            let view = spare().subarray(0, bytes.len() as u32);
            view.copy_from(bytes);
            self.pieces.push(Blob::new_with_u8_array_sequence(&Array::of1(&view)).map_err(failed)?.as_ref());
            SPARE.set(Some(view.buffer()));
        }
        self.unwritten.clear();
        Poll::Ready(Ok(()))
    }

    fn poll_close(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(context)
    }
}

pub struct BlobReader {
    blob: Blob,
    position: u64,
    /// Where it starts, and its bytes.
    piece: (u64, Vec<u8>),
    reading: Option<LocalBoxFuture<'static, Result<Vec<u8>, JsValue>>>,
}

impl BlobReader {
    pub fn new(blob: Blob) -> Self {
        Self { blob, position: 0, piece: (0, Vec::new()), reading: None }
    }
}

impl AsyncBufRead for BlobReader {
    fn poll_fill_buf(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<&[u8]>> {
        let Self { blob, position, piece, reading } = self.get_mut();
        if !(piece.0..piece.0 + piece.1.len() as u64).contains(position) {
            let slice = blob.slice_with_f64_and_f64(*position as f64, *position as f64 + PIECE as f64);
            let read = ready!(
                reading.get_or_insert_with(|| async { read_piece(slice?).await }.boxed_local()).poll_unpin(context)
            );
            *reading = None;
            *piece = (*position, read.map_err(failed)?);
        }
        Poll::Ready(Ok(&piece.1[(*position - piece.0) as usize..]))
    }

    fn consume(mut self: Pin<&mut Self>, count: usize) {
        self.position += count as u64;
    }
}

impl AsyncRead for BlobReader {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, into: &mut [u8]) -> Poll<io::Result<usize>> {
        let count = io::Read::read(&mut ready!(self.as_mut().poll_fill_buf(context))?, into)?;
        self.consume(count);
        Poll::Ready(Ok(count))
    }
}

impl AsyncSeek for BlobReader {
    fn poll_seek(mut self: Pin<&mut Self>, _: &mut Context, to: SeekFrom) -> Poll<io::Result<u64>> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        (self.position, self.reading) = (position.ok_or(io::ErrorKind::InvalidInput)?, None);
        Poll::Ready(Ok(self.position))
    }
}
