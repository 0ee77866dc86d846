use model::words::Sentence;

use crate::statement::Question;

#[derive(Debug, Clone, PartialEq)]
pub struct Skipped {
    pub what: Sentence,
    pub why: Sentence,
}

/// Why an import went no further.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Refused(Sentence),
    /// A statement can be read in more than one way.
    Asks(Box<Question>),
    Cancelled,
    Store(sync::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Stop>;

/// A [`Sentence`], from its English, its Chinese and their values.
macro_rules! say {
    ($english:literal, $chinese:literal $(, $value:expr)* $(,)?) => {
        model::words::Sentence::new($english, $chinese, &[$(&$value),*])
    };
}
pub(crate) use say;

pub(crate) fn damaged(why: impl std::fmt::Display) -> Stop {
    say!("The file is damaged or incomplete: {}", "文件已损坏或不完整：{}", why).into()
}

impl From<Sentence> for Stop {
    fn from(why: Sentence) -> Self {
        Self::Refused(why)
    }
}

impl From<sync::Error> for Stop {
    fn from(error: sync::Error) -> Self {
        Self::Store(error)
    }
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        say!("The file could not be read: {}", "没能读取文件：{}", error).into()
    }
}

impl Stop {
    /// Says which of several files it is about.
    #[must_use]
    pub fn about(mut self, file: &str) -> Self {
        let why = match &mut self {
            Self::Refused(why) => why,
            Self::Asks(question) => &mut question.why,
            _ => return self,
        };
        [&mut why.english, &mut why.chinese].into_iter().for_each(|text| text.insert_str(0, &format!("{file}: ")));
        self
    }

    pub fn sentence(&self) -> Sentence {
        match self {
            Self::Refused(why) => why.clone(),
            Self::Asks(question) => question.why.clone(),
            Self::Cancelled => say!("It was cancelled.", "已取消。"),
            Self::Store(error) => say!("It could not be stored: {}", "没能保存：{}", error),
        }
    }
}
