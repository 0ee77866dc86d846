mod intake;
mod photo;
mod picker;
mod view;

pub use intake::{LARGE, pixels_of, site_pictures, take_file, take_url};
pub use photo::{PhotoButtons, bytes_for_model};
pub use picker::{PicturePicker, PortraitPicker};
pub use view::{BLOBS, PictureView, Portrait, Side};
