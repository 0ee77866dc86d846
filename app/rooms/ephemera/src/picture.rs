//! A picture of the sheet on show. The browser draws it from an SVG, which can fetch nothing and so carries its own art and fonts.

use base64::{Engine, prelude::BASE64_STANDARD};
use js_sys::{Array, Promise};
use leptos::prelude::*;
use ui::browser::{bytes_of, call, construct, download_blob, find, property, settled};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlCanvasElement, HtmlImageElement, Response};

use crate::sheet::CSS;

const SHARPNESS: i32 = 3;

fn items(list: Option<JsValue>) -> Vec<JsValue> {
    list.map_or_else(Vec::new, |list| Array::from(&list).to_vec())
}

fn text(object: &JsValue, name: &str) -> String {
    property(object, name).and_then(|value| value.as_string()).unwrap_or_default()
}

/// The page's font faces that have any of the `letters`.
fn faces(letters: &str) -> String {
    let has_letter = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let [first, last] =
            [first, last].map(|end| u32::from_str_radix(end.trim().trim_start_matches("U+"), 16).unwrap_or(0));
        letters.chars().any(|letter| (first..=last).contains(&letter.into()))
    };
    let rules =
        items(property(&document(), "styleSheets")).into_iter().flat_map(|sheet| items(property(&sheet, "cssRules")));
    let is_needed = |rule: &String| {
        let ranges = rule.split_once("unicode-range:").and_then(|(_, rest)| rest.split([';', '}']).next());
        rule.starts_with("@font-face")
            && !rule.contains("Serif JP")
            && ranges.is_none_or(|ranges| ranges.split(',').any(has_letter))
    };
    rules.map(|rule| text(&rule, "cssText")).filter(is_needed).collect()
}

async fn as_data(address: &str) -> Result<String, JsValue> {
    let path = if address.starts_with('/') { address.into() } else { format!("/fonts/{address}") };
    let response: Response = settled(Ok(window().fetch_with_str(&path))).await?;
    if !response.ok() {
        return Err(format!("{path}: HTTP {}", response.status()).into());
    }
    let file: Blob = settled(response.blob()).await?;
    Ok(format!("data:{};base64,{}", file.type_(), BASE64_STANDARD.encode(bytes_of(&file).await?)))
}

async fn self_contained(css: &str) -> Result<String, JsValue> {
    let mut pieces = css.split("url(\"");
    let start = pieces.next().unwrap_or_default().to_owned();
    let rest = pieces.map(async |piece| {
        let (address, after) = piece.split_once('"').unwrap_or_default();
        Ok::<_, JsValue>(format!("url(\"{}\"{after}", as_data(address).await?))
    });
    Ok(start + &futures::future::try_join_all(rest).await?.concat())
}

pub async fn save(name: &str) -> Result<(), JsValue> {
    let paper = find("article.paper").ok_or("there is no paper")?;
    let (width, height) = (paper.offset_width(), paper.offset_height());
    let markup = call(&construct("XMLSerializer", &[])?, "serializeToString", &[paper.clone().into()])?
        .as_string()
        .unwrap_or_default();
    let css = self_contained(&(faces(&paper.text_content().unwrap_or_default()) + CSS)).await?;
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><style><![CDATA[{css} article.paper {{ margin: 0; width: {width}px; min-height: {height}px }}]]></style>\
         <foreignObject width='100%' height='100%'>{}</foreignObject></svg>",
        // XML has no place for these.
        markup.replace(|c: char| c.is_control() && !c.is_whitespace(), "")
    );
    // From a blob's address, it would taint the canvas.
    let image = HtmlImageElement::new()?;
    image.set_src(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg)));
    settled::<JsValue>(Ok(image.decode())).await?;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let size = [width, height].map(|side| (side * SHARPNESS).unsigned_abs());
    canvas.set_width(size[0]);
    canvas.set_height(size[1]);
    let pen = canvas.get_context("2d")?.ok_or("there is no canvas")?;
    call(&pen, "drawImage", &[image.into(), 0.into(), 0.into(), size[0].into(), size[1].into()])?;
    let drawn = Promise::new(&mut |done, failed| {
        drop(canvas.to_blob(&done).or_else(|error| failed.call1(&JsValue::NULL, &error).map(drop)))
    });
    download_blob(name, &settled::<JsValue>(Ok(drawn)).await?.dyn_into()?)
}
