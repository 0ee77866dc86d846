mod button;
mod choice;
mod field;
mod progress;
mod saved_text;

pub use button::{Button, FileButton, IconButton, IconLink, LinkButton, ThemeButton, Tone};
pub use choice::{Choice, Select, Switch};
pub use field::{Field, FieldKind};
pub use progress::Progress;
pub use saved_text::{Binding, SavedText};
