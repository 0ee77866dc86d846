use js_sys::{Array, Uint8Array};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, Url};

use super::{logged, settled, sleep};

/// An address for some bytes, good until it is dropped.
#[derive(PartialEq)]
pub struct ObjectUrl(pub String);

impl ObjectUrl {
    pub fn of_blob(blob: &Blob) -> Result<Self, JsValue> {
        Url::create_object_url_with_blob(blob).map(Self)
    }

    pub fn of_bytes(bytes: &[u8], media_type: &str) -> Result<Self, JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        Self::of_blob(&Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?)
    }
}

impl Drop for ObjectUrl {
    fn drop(&mut self) {
        logged(Url::revoke_object_url(&self.0));
    }
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.map_or_else(Vec::new, |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

pub async fn bytes_of(blob: &Blob) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&settled(Ok(blob.array_buffer())).await?).to_vec())
}

pub fn download(name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    download_bytes(name, media_type, text.as_bytes())
}

pub fn download_bytes(name: &str, media_type: &str, bytes: &[u8]) -> Result<(), JsValue> {
    offer(name, ObjectUrl::of_bytes(bytes, media_type)?)
}

pub fn download_blob(name: &str, file: &Blob) -> Result<(), JsValue> {
    offer(name, ObjectUrl::of_blob(file)?)
}

fn offer(name: &str, url: ObjectUrl) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url.0);
    link.set_download(name);
    link.click();
    // The browser reads the bytes only after its own save dialog.
    spawn_local(async move {
        sleep(5 * model::time::MINUTE).await;
        drop(url);
    });
    Ok(())
}

/// Says so if the browser refuses.
pub fn save_file(name: &str, media_type: &str, text: &str) {
    if let Err(error) = download(name, media_type, text) {
        crate::complain(
            crate::t("The file could not be saved. ({})", "没能保存文件。（{}）").with(&[&super::describe(&error)]),
        );
    }
}
