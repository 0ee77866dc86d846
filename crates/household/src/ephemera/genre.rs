//! The 21 genres. Each is a few slots, and whatever fills a slot is rows of cells.

/// In English and Chinese.
pub type Name = [&'static str; 2];

#[derive(Debug, PartialEq)]
pub struct Genre {
    pub id: &'static str,
    pub name: Name,
    /// Tells a model what it is for.
    pub purpose: &'static str,
    pub slots: &'static [Slot],
}

#[derive(Debug, PartialEq)]
pub struct Slot {
    pub id: &'static str,
    /// May be blank.
    pub heading: Name,
    pub block: Block,
    /// With none, a row is one text.
    pub columns: &'static [Column],
    pub fewest: usize,
    pub most: usize,
}

/// How a slot is set in type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Prose,
    Line,
    Fields,
    List,
    Table,
    Verse,
    Staff,
    Forecast,
    Stamps,
    Stars,
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub id: &'static str,
    pub label: Name,
    /// With any, the cell is one of these: what is stored, and what it is called.
    pub choices: &'static [(&'static str, Name)],
}

impl Block {
    pub fn name(self) -> &'static str {
        ["prose", "line", "fields", "list", "table", "verse", "staff", "forecast", "stamps", "stars"][self as usize]
    }

    /// The most characters in a cell.
    pub fn longest(self) -> usize {
        match self {
            Self::Prose => 1200,
            Self::Line | Self::Fields | Self::List | Self::Table | Self::Stars => 200,
            Self::Verse | Self::Staff | Self::Forecast | Self::Stamps => 80,
        }
    }
}

impl Genre {
    pub fn named(id: &str) -> Option<&'static Self> {
        GENRES.iter().find(|genre| genre.id == id)
    }

    /// What a paper of an unknown genre is set as.
    pub fn morning() -> &'static Self {
        &GENRES[0]
    }
}

const UNHEADED: Name = ["", ""];

const fn one(id: &'static str, heading: Name, block: Block) -> Slot {
    Slot { id, heading, block, columns: &[], fewest: 1, most: 1 }
}

const fn rows(id: &'static str, heading: Name, block: Block, count: [usize; 2], columns: &'static [Column]) -> Slot {
    Slot { id, heading, block, columns, fewest: count[0], most: count[1] }
}

const fn fields(id: &'static str, columns: &'static [Column]) -> Slot {
    rows(id, UNHEADED, Block::Fields, [1, 1], columns)
}

const fn column(id: &'static str, english: &'static str, chinese: &'static str) -> Column {
    Column { id, label: [english, chinese], choices: &[] }
}

const TIME: Column = column("time", "Time", "时间");
const DAY: Column = column("day", "Day", "日子");
const WORD: Column = column("word", "In a word", "一词");
const WHAT: Column = column("what", "What", "事项");
const NOTE: Column = column("note", "Note", "备注");
const PLACE: Column = column("place", "Place", "地点");
#[rustfmt::skip]
const LEVEL: Column = Column {
    choices: &[("1", ["low", "低"]), ("2", ["quiet", "静"]), ("3", ["even", "平"]), ("4", ["bright", "亮"]), ("5", ["high", "高"])],
    ..column("level", "Pitch", "音高")
};
#[rustfmt::skip]
const SKY: Column = Column {
    choices: &[("sun", ["sun", "晴"]), ("cloud", ["cloud", "云"]), ("rain", ["rain", "雨"]), ("storm", ["storm", "雷"]), ("fog", ["fog", "雾"]), ("snow", ["snow", "雪"])],
    ..column("sky", "Sky", "天色")
};
const GRADE: Column = Column {
    choices: &[("A", ["A"; 2]), ("B", ["B"; 2]), ("C", ["C"; 2]), ("D", ["D"; 2]), ("E", ["E"; 2])],
    ..column("grade", "Grade", "等级")
};
const DUTY: Column = Column {
    choices: &[("due", ["duty due", "应税"]), ("free", ["duty free", "免税"])],
    ..column("duty", "Duty", "税项")
};
const COMPANY: Column = Column {
    choices: &[("alone", ["alone", "独行"]), ("together", ["together", "同行"])],
    ..column("company", "Company", "同伴")
};

macro_rules! genre {
    ($id:literal, $name:expr, $purpose:literal: $($slot:expr),+) => {
        Genre { id: $id, name: $name, purpose: $purpose, slots: &[$($slot),+] }
    };
}

use Block::{Forecast, Line, List, Prose, Staff, Stamps, Stars, Table, Verse};

#[rustfmt::skip]
pub static GENRES: [Genre; 21] = [
    genre!("wakepaper", ["The Morning Paper", "晨报"], "the news of the days just past, and what today holds":
        one("news", ["Overnight", "昨夜消息"], Prose), rows("today", ["Today", "今日"], Table, [0, 8], &[TIME, WHAT])),
    genre!("weekly-chart", ["The Week in Notes", "一周乐谱"], "the last seven days as notes on a staff, oldest first, with a review":
        rows("week", UNHEADED, Staff, [7, 7], &[DAY, LEVEL, WORD]), one("review", ["Review", "乐评"], Prose)),
    genre!("almanac", ["Almanac", "黄历"], "what this day of a solar term is good and bad for":
        rows("do", ["Good for", "宜"], List, [1, 5], &[]), rows("avoid", ["Avoid", "忌"], List, [1, 5], &[]), one("remark", UNHEADED, Prose)),
    genre!("starmap", ["Star Map", "星图"], "constellations made of recent days, and one star for this clear night":
        rows("constellations", UNHEADED, Stars, [1, 4], &[column("name", "Constellation", "星座"), column("meaning", "Meaning", "含义")]), one("star", ["Tonight’s star", "今夜之星"], Line)),
    genre!("emblem", ["Anniversary", "纪念徽章"], "a crest's motto and a dedication for an anniversary":
        one("motto", UNHEADED, Line), one("dedication", UNHEADED, Prose)),
    genre!("weather", ["Weather Within", "心情天气"], "a forecast of moods, for three days":
        one("forecast", UNHEADED, Prose), rows("days", ["Outlook", "未来三天"], Forecast, [3, 3], &[DAY, SKY, WORD])),
    genre!("postcard", ["Postcard", "明信片"], "a greeting from a place that was talked of":
        one("message", UNHEADED, Prose), fields("postmark", &[PLACE])),
    genre!("boarding-pass", ["Boarding Pass", "登机牌"], "for a departure, real or not":
        fields("route", &[column("from", "From", "出发"), column("to", "To", "到达")]), fields("details", &[column("seat", "Seat", "座位"), column("gate", "Gate", "登机口"), TIME]), one("remark", UNHEADED, Line)),
    genre!("itinerary", ["Itinerary", "行程单"], "the stages of a trip, each named again in a second language":
        rows("stages", UNHEADED, Table, [2, 6], &[column("stage", "Stage", "行程"), column("translation", "Also called", "又名"), NOTE])),
    genre!("passport", ["Passport", "护照"], "stamps of places that they have been":
        rows("stamps", ["Entries", "入境记录"], Stamps, [1, 6], &[PLACE, column("date", "Date", "日期"), COMPANY]), one("remark", UNHEADED, Line)),
    genre!("customs", ["Customs Declaration", "海关申报单"], "feelings declared on coming home":
        rows("declared", ["To declare", "申报物品"], Table, [1, 6], &[column("feeling", "Feeling", "心情"), column("quantity", "Quantity", "数量"), DUTY]), one("clearance", ["Cleared", "准予放行"], Line)),
    genre!("iou", ["I.O.U.", "欠条"], "for something that you owe them":
        fields("clauses", &[column("reason", "Whereas", "事由"), column("debt", "I owe", "所欠"), column("repayment", "To be repaid", "归还方式")])),
    genre!("ticket-stub", ["Ticket Stub", "票根"], "a receipt for a promise kept":
        fields("promise", &[column("promise", "Promise", "约定"), column("made", "Made", "立约"), column("kept", "Kept", "兑现")]), one("remark", UNHEADED, Line)),
    genre!("telegram", ["Telegram", "电报"], "a few short phrases that cannot wait; the sheet adds STOP":
        rows("phrases", UNHEADED, List, [1, 8], &[])),
    genre!("extra", ["Extra", "号外"], "big news, with the title as its headline":
        one("report", UNHEADED, Prose)),
    genre!("prescription", ["Prescription", "处方笺"], "gentle remedies for a hard day, never real medicine":
        one("complaint", ["Complaint", "主诉"], Line), rows("remedies", ["Take", "处方"], Table, [1, 5], &[column("remedy", "Remedy", "方剂"), column("directions", "Directions", "用法")])),
    genre!("checkup", ["Check-up", "体检报告"], "a kindly report on how they have been living":
        rows("items", UNHEADED, Table, [2, 7], &[column("item", "Item", "项目"), GRADE, NOTE]), one("advice", ["Advice", "医嘱"], Prose)),
    genre!("night-log", ["Night Log", "守夜日志"], "your watch through a night that mattered":
        rows("entries", UNHEADED, Table, [2, 8], &[TIME, column("tag", "Tag", "标记"), WHAT]), one("handover", ["Handover", "交班"], Prose)),
    genre!("poem", ["A Poem", "小诗"], "a short poem":
        rows("lines", UNHEADED, Verse, [2, 10], &[])),
    genre!("omikuji", ["Fortune", "御神签"], "a shrine's fortune, with a rank of a word or two":
        one("rank", UNHEADED, Line), rows("verse", UNHEADED, Verse, [2, 4], &[]), rows("reading", UNHEADED, Table, [1, 5], &[column("matter", "Matter", "所问"), column("advice", "Advice", "签解")])),
    genre!("programme", ["Programme", "节目单"], "a day together, billed as acts":
        rows("acts", UNHEADED, Table, [2, 7], &[TIME, column("act", "Act", "幕"), NOTE]), one("cast", ["Cast", "演员"], Line)),
];

/// The first of [`GENRES`] are chosen by rule. The others are a model's choice.
pub const BY_RULE: usize = 5;
