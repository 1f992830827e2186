//! Finds a request's QR code in a photo, on a scanned page or in front of the camera. No picture
//! leaves the page.

use js_sys::{Array, JSON, Uint8Array};
use screening::site::DeskSite;
use ui::files::File;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, HtmlVideoElement, ImageBitmap, ImageData,
    MediaStream, MediaStreamConstraints, MediaStreamTrack,
};

use super::module::Module;
use crate::paper::Paper;

/// The longest sides to try. A small code needs the pixels, and a grainy photo is better without.
const SIDES: [u32; 4] = [1600, 1000, 2600, 600];
/// Likewise for a whole page, on which the code is small and sharp.
const PAGE_SIDES: [u32; 3] = [2200, 3000, 1400];
/// The longest side and the JPEG quality of the picture that is kept of a page.
const KEPT_PICTURE: (u32, f64) = (1400, 0.6);
const BETWEEN_FRAMES_MS: u32 = 200;

pub(crate) async fn scan_photo(site: &DeskSite, photo: &File) -> Result<Paper, String> {
    let picture = bitmap(web::window().create_image_bitmap_with_blob(photo)).await;
    let picture = picture
        .ok_or("This file is not a picture that the browser can open. Use a JPEG or PNG.")?;
    let decoder = Module::load(site, "scanner").await?;
    let mut other = None;
    for longest_side in SIDES {
        match find(&decoder, site, &picture, longest_side).await {
            Some(paper) if paper.request.agency == site.agency.schema.agency => return Ok(paper),
            found => other = other.or(found),
        }
    }
    other.ok_or_else(|| {
        "No request code was found in the picture. Take it closer, flat and in good light, or type the code.".into()
    })
}

/// Shows the camera in `video` until it sees a request, or until `video` leaves the page.
pub(crate) async fn scan_camera(
    site: &DeskSite,
    video: &HtmlVideoElement,
) -> Result<Option<Paper>, String> {
    let decoder = Module::load(site, "scanner").await?;
    let camera = Camera::open().await.map_err(|_| {
        "The camera is missing or not allowed. Allow it for this site, or choose a photo instead."
    })?;
    video.set_src_object(Some(&camera.0));
    while video.is_connected() {
        web::Sleep::new(BETWEEN_FRAMES_MS).await;
        let frame = bitmap(web::window().create_image_bitmap_with_html_video_element(video)).await;
        if let Some(frame) = frame
            && let Some(paper) = find(&decoder, site, &frame, SIDES[0]).await
        {
            return Ok(Some(paper));
        }
    }
    Ok(None)
}

/// Reads the pages of a stack of paper.
pub(crate) struct PageScanner<'a> {
    site: &'a DeskSite,
    decoder: Module,
}

impl<'a> PageScanner<'a> {
    pub(crate) async fn load(site: &'a DeskSite) -> Result<Self, String> {
        Ok(Self { site, decoder: Module::load(site, "scanner").await? })
    }

    /// This agency's forms and notices on a page, and a small picture of it as a data URL. An
    /// error follows the page's number and a colon.
    pub(crate) async fn scan(&self, page: &ImageData) -> Result<(Vec<Paper>, String), String> {
        let picture = bitmap(web::window().create_image_bitmap_with_image_data(page)).await;
        let picture = picture.ok_or("the browser could not draw it.")?;
        let mut has_others = false;
        for longest_side in PAGE_SIDES {
            let mut papers = find_all(&self.decoder, &picture, longest_side).await;
            has_others |= !papers.is_empty();
            papers.retain(|paper| paper.request.agency == self.site.agency.schema.agency);
            if !papers.is_empty() {
                return Ok((papers, jpeg(&picture).unwrap_or_default()));
            }
        }
        Err(if has_others {
            "the form is for another agency.".into()
        } else {
            "no code was found. If it has one, scan it again or type it in.".into()
        })
    }
}

fn jpeg(picture: &ImageBitmap) -> Result<String, JsValue> {
    let (longest_side, quality) = KEPT_PICTURE;
    let (canvas, _) = drawn(picture, longest_side)?;
    canvas.to_data_url_with_type_and_encoder_options("image/jpeg", &quality.into())
}

/// Dropping it turns the camera off.
struct Camera(MediaStream);

impl Camera {
    async fn open() -> Result<Self, JsValue> {
        let wanted = MediaStreamConstraints::new();
        wanted.set_video(&JSON::parse(r#"{"facingMode":"environment","width":1600}"#)?);
        let stream =
            web::window().navigator().media_devices()?.get_user_media_with_constraints(&wanted)?;
        Ok(Self(JsFuture::from(stream).await?.unchecked_into()))
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        self.0
            .get_tracks()
            .iter()
            .for_each(|track| track.unchecked_into::<MediaStreamTrack>().stop());
    }
}

async fn bitmap(promise: Result<js_sys::Promise, JsValue>) -> Option<ImageBitmap> {
    Some(JsFuture::from(promise.ok()?).await.ok()?.unchecked_into())
}

/// A form may carry a code for each agency. Another's is given only so that it can be refused.
async fn find(
    decoder: &Module,
    site: &DeskSite,
    picture: &ImageBitmap,
    longest_side: u32,
) -> Option<Paper> {
    let papers = find_all(decoder, picture, longest_side).await.into_iter();
    papers.max_by_key(|paper| paper.request.agency == site.agency.schema.agency)
}

async fn find_all(decoder: &Module, picture: &ImageBitmap, longest_side: u32) -> Vec<Paper> {
    let Ok((pixels, width)) = pixels(picture, longest_side) else { return Vec::new() };
    let codes = decoder.call("codes", &Array::of2(&pixels, &width.into())).await;
    let codes = codes.map(|codes| Array::from(&codes)).unwrap_or_default();
    codes.iter().filter_map(|code| Paper::read(&code.as_string()?).ok()).collect()
}

fn pixels(picture: &ImageBitmap, longest_side: u32) -> Result<(Uint8Array, u32), JsValue> {
    let (canvas, context) = drawn(picture, longest_side)?;
    let image = context.get_image_data(0.0, 0.0, canvas.width().into(), canvas.height().into())?;
    Ok((image.data().as_slice().into(), canvas.width()))
}

fn drawn(
    picture: &ImageBitmap,
    longest_side: u32,
) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let longest = picture.width().max(picture.height()).max(longest_side / 2);
    let [width, height] =
        [picture.width(), picture.height()].map(|n| (n * longest_side / longest).max(1));
    let canvas: HtmlCanvasElement = web::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let (across, down) = (width.into(), height.into());
    // A code saved with a transparent background would otherwise be black on black.
    context.set_fill_style_str("white");
    context.fill_rect(0.0, 0.0, across, down);
    context.draw_image_with_image_bitmap_and_dw_and_dh(picture, 0.0, 0.0, across, down)?;
    Ok((canvas, context))
}
