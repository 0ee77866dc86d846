mod intake;
mod picker;
mod view;

pub use intake::{LARGE, site_pictures, take_file, take_url};
pub use picker::{PicturePicker, PortraitPicker};
pub use view::{BLOBS, PictureView, Portrait, Side};
