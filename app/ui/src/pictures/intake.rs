//! Every picture is drawn afresh and saved as a JPEG, which turns it upright and leaves behind all that the file
//! said about where and when it was taken.

use js_sys::Promise;
use leptos::prelude::*;
use model::picture::Picture;
use sync::{Batch, blob_key};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement};

use crate::{
    browser::{ObjectUrl, bytes_of, describe, logged, page_fact, settled},
    commit, complain, t,
};

/// The longest side, in pixels.
pub const LARGE: u32 = 1600;
const QUALITY: f64 = 0.86;

/// The pictures that whoever built the site put in `public/images`.
pub fn site_pictures() -> Vec<String> {
    page_fact("site-pictures").unwrap_or_default().split_whitespace().map(Into::into).collect()
}

/// `None` once the person has been told why not.
pub async fn take_file(file: &File, longest: u32) -> Option<Picture> {
    take_url(&logged(ObjectUrl::of_blob(file))?.0, &file.name(), longest).await
}

/// `name` is what a complaint calls it.
pub async fn take_url(url: &str, name: &str, longest: u32) -> Option<Picture> {
    let unreadable = t(
        "“{}” is not a picture that this browser can open. Try a JPEG, PNG or WebP. ({})",
        "这个浏览器打不开图片“{}”。请换成 JPEG、PNG 或 WebP。（{}）",
    );
    let (bytes, width, height) =
        redraw(url, longest).await.inspect_err(|error| complain(unreadable.with(&[&name, &describe(error)]))).ok()?;
    let source = blob_key(&bytes);
    let unsaved = t(
        "“{}” could not be saved. Check that this device has space. ({})",
        "没能保存“{}”。请确认设备还有存储空间。（{}）",
    );
    let batch = Batch { blobs: vec![(source.clone(), Some(bytes))], ..Batch::default() };
    commit(&batch).await.inspect_err(|error| complain(unsaved.with(&[&name, error]))).ok()?;
    Some(Picture { source, width, height })
}

/// As RGBA, with its width and height.
pub async fn pixels_of(picture: Picture, longest: u32) -> Result<(Vec<u8>, [u32; 2]), String> {
    let stored = if picture.is_stored() { super::view::address_of(&picture.source).await? } else { None };
    let read = async {
        let (canvas, pen) = draw(stored.as_ref().map_or(&picture.source, |url| &url.0), longest).await?;
        let size = [canvas.width(), canvas.height()];
        let pixels = crate::browser::call(&pen, "getImageData", &[0, 0, size[0], size[1]].map(Into::into))?;
        Ok((js_sys::Uint8Array::new(&crate::browser::property(&pixels, "data").unwrap_or_default()).to_vec(), size))
    };
    read.await.map_err(|error| describe(&error))
}

async fn draw(url: &str, longest: u32) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(url);
    settled::<JsValue>(Ok(image.decode())).await?;
    let natural = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = (f64::from(longest) / natural[0].max(natural[1])).min(1.0);
    let [width, height] = natural.map(|side| (side * scale).round().max(1.0));

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    js_sys::Reflect::set(&pen, &"imageSmoothingQuality".into(), &"high".into())?;
    // JPEG has no transparency, and would show it as black.
    pen.set_fill_style_str("white");
    pen.fill_rect(0.0, 0.0, width, height);
    pen.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;

    Ok((canvas, pen))
}

async fn redraw(url: &str, longest: u32) -> Result<(Vec<u8>, u32, u32), JsValue> {
    let ((canvas, _), mut started) = (draw(url, longest).await?, Ok(()));
    let encoded = Promise::new(&mut |done, _| {
        started = canvas.to_blob_with_type_and_encoder_options(&done, "image/jpeg", &QUALITY.into())
    });
    let jpeg: Blob =
        settled::<JsValue>(started.map(|()| encoded)).await?.dyn_into().map_err(|_| "it could not be encoded")?;
    Ok((bytes_of(&jpeg).await?, canvas.width(), canvas.height()))
}
