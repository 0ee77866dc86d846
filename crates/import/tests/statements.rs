mod moving;

use household::finance::{Direction, Transaction};
use import::{
    Stop,
    statement::{Answers, Column, Doubt, write},
};
use moving::{Imported, answering, import, refusal, zip};
use sync::Record;

const HEADER: &str = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号";

fn lines(imported: &Imported) -> Vec<String> {
    imported
        .all::<Transaction>()
        .iter()
        .map(|it| format!("{} {} {} {}", it.day, it.signed(), it.currency, it.title))
        .collect()
}

fn doubt(file: &str, answers: &Answers) -> Doubt {
    let Err(Stop::Asks(question)) = answering("bank.csv", file, answers) else { panic!("nothing was asked") };
    question.doubt
}

#[test]
fn title_rows_encodings_and_a_workbook_give_the_same_rows() {
    let wallet = |titles: usize, amount: &str| {
        format!(
            "{}{HEADER}\r\n2026-03-01 00:30:15,商户消费,面馆,/,支出,{amount},零钱,支付成功,\"42\"\t\r\n",
            "微信支付账单明细,,\r\n".repeat(titles)
        )
    };
    let row = |cells: &str| {
        cells
            .split(',')
            .map(|cell| {
                if cell.parse::<f64>().is_ok() {
                    format!("<c><v>{cell}</v></c>")
                } else {
                    format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>")
                }
            })
            .collect::<String>()
    };
    let sheet = format!(
        "<worksheet><sheetData><row>{}</row><row>{}</row></sheetData></worksheet>",
        row(HEADER),
        row("2026-03-01 00:30:15,商户消费,面馆,/,支出,12,零钱,支付成功,42")
    );
    let related = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let workbook = zip(&[
        ("_rels/.rels", related("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="S" sheetId="1" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/s.xml").as_bytes()),
        ("xl/worksheets/s.xml", sheet.as_bytes()),
    ]);
    let first = import("a.csv", wallet(16, "¥12.00"));
    assert_eq!(
        (lines(&first), first.all::<Transaction>()[0].at),
        (vec!["2026-03-01 -1200 CNY 面馆".to_owned()], 1_772_296_200_000)
    );
    let resaved = wallet(3, "12").replace("2026-03-01 00:30:15", "2026/3/1 0:30").replace(',', ";");
    for file in
        [wallet(17, "12").into_bytes(), encoding_rs::GBK.encode(&wallet(2, "12.0")).0.into(), resaved.into(), workbook]
    {
        assert_eq!((lines(&import("b", &file)), first.then("b", &file).news()), (lines(&first), String::new()));
    }
}

#[test]
fn closed_rows_are_left_out_and_equal_rows_are_both_kept() {
    let file = format!(
        "{HEADER}\n{0}{0}2026-03-02 10:00:00,购物,店,/,支出,5.00,,交易关闭,2\n2026-03-03 10:00:00,退款,店,/,不计收支,5.00,,退款成功,3\n共 4 笔",
        "2026-03-01 10:00:00,餐饮,茶,/,支出,3.00,,交易成功,1\n"
    );
    let imported = import("a.csv", file);
    assert_eq!(
        imported.all::<Transaction>().iter().map(|it| it.direction).collect::<Vec<_>>(),
        [Direction::Out, Direction::Out, Direction::Neither]
    );
    assert_eq!(imported.skips(), "Line 4: No money moved: 交易关闭.\n");
}

#[test]
fn a_column_settles_what_one_cell_cannot() {
    let imported = import(
        "a.csv",
        "DATE;Payee;Paid out (EUR);Paid in (EUR)\n01.02.2026;Rent;1.200;\n\n13.02.2026;Gift;;12,5\n14.02.2026;Odd;many;",
    );
    assert_eq!(
        (lines(&imported), imported.skips()),
        (
            vec!["2026-02-01 -120000 EUR Rent".to_owned(), "2026-02-13 1250 EUR Gift".into()],
            "Line 5: “many” is not an amount.\n".into()
        )
    );
    let imported = import(
        "a.csv",
        "Date,Description,Amount\n\"Mar 4, 2026 1:05 PM\",A,\"(£1,234.50)\"\n20260305,B,£2.00 DR\n46087,C,−3 GBP",
    );
    assert_eq!(lines(&imported), ["2026-03-04 -123450 GBP A", "2026-03-05 -200 GBP B", "2026-03-06 -300 GBP C"]);
}

#[test]
fn what_is_truly_open_is_asked() {
    let (file, mut answers) = ("01/02/2026,4.50,Tea\n03/04/2026,2.00,Bun", Answers::default());
    let Doubt::Columns(guess) = doubt(file, &answers) else { panic!("it has no header") };
    answers.columns = Some(guess);
    assert_eq!(doubt(file, &answers), Doubt::DateOrder);
    answers.is_day_first = Some(false);
    assert_eq!(doubt(file, &answers), Doubt::Sign);
    answers.is_spending_positive = Some(true);
    assert_eq!(doubt(file, &answers), Doubt::Currency);
    answers.currency = Some("USD".into());
    assert_eq!(
        lines(&answering("bank.csv", file, &answers).unwrap()),
        ["2026-01-02 -450 USD Tea", "2026-03-04 -200 USD Bun"]
    );
    assert!(
        refusal("bank.csv", "Date,Amount,Currency\n2026-01-01,-1.234,EUR")
            .contains("Line 2: “-1.234” could have thousands or decimals")
    );
}

#[test]
fn an_export_holds_no_formula_and_reads_back() {
    let it = |title: &str, amount, direction| {
        Record::new(
            "",
            Transaction {
                title: title.into(),
                amount,
                direction,
                currency: "JPY".into(),
                day: "2026-01-01".into(),
                ..Transaction::default()
            },
        )
    };
    let file =
        write(vec![it("=1+1", 500, Direction::Out), it(" @x;=2", -20, Direction::Out), it("-", 7, Direction::Neither)])
            .unwrap();
    assert!(file.contains("\"'=1+1\",\"spent\",500") && file.contains("\"' @x;=2\""), "{file}");
    let mut read = lines(&import("a.csv", file));
    read.sort();
    assert_eq!(read, ["2026-01-01 -500 JPY =1+1", "2026-01-01 20 JPY @x;=2", "2026-01-01 7 JPY -"]);
}

#[test]
fn a_time_of_day_is_no_date_and_an_amount_keeps_its_own_currency() {
    let read = |file: &str| lines(&import("a.csv", file));
    assert_eq!(read("交易日期,交易时间,收入,支出\n20260301,10:05:21,,28.00"), ["2026-03-01 -2800 CNY "]);
    for (header, cells, expected) in [
        ("交易币种,交易金额,结算币种,结算金额", "JPY,-10000,CNY,-480.00", "-48000 CNY"),
        ("交易币种,交易金额,人民币金额", "JPY,-10000,-480.00", "-48000 CNY"),
        ("Transaction amount,Currency,Billing amount (HKD)", "-10000,JPY,-520.00", "-52000 HKD"),
        ("Amount,Currency,Transaction Amount,Transaction Currency", "-5,EUR,-800,JPY", "-500 EUR"),
        (
            "交易金额(收入),交易金额(支出),交易币种,记账金额(收入),记账金额(支出),记账币种",
            ",800,JPY,,40,CNY",
            "-4000 CNY",
        ),
        ("交易币种,人民币金额", "JPY,-480.00", "-48000 CNY"),
    ] {
        assert_eq!(read(&format!("交易日期,{header}\n2026-03-01,{cells}")), [format!("2026-03-01 {expected} ")]);
    }
}

#[test]
fn purchases_never_become_income_or_transfers_unasked() {
    let file = |header: &str, rows: &[&str]| {
        let rows = rows.iter().zip(1..).map(|(row, day)| format!("\n2026-03-0{day},EUR,{row}"));
        format!("Date,Currency,{header}{}", rows.collect::<String>())
    };
    let signed = |file: &str, is_spending_positive| {
        let imported = answering("a.csv", file, &Answers { is_spending_positive, ..Answers::default() }).unwrap();
        imported.all::<Transaction>().iter().map(|it| (it.direction, it.amount / 100)).collect::<Vec<_>>()
    };
    let card = [(Direction::Out, 12), (Direction::Out, 30), (Direction::In, 50)];
    let bare = file("Amount", &["12", "30", "-50"]);
    assert_eq!((doubt(&bare, &Answers::default()), signed(&bare, Some(true))), (Doubt::Sign, card.into()));
    assert_eq!(signed(&file("Amount,Balance", &["12,12", "30,42", "-50,-8"]), Some(true)), card);
    assert_eq!(signed(&file("Amount", &["-12", "-30", "50"]), Some(true)), card);
    for file in [
        file("Amount,Dr/Cr", &["12,", "30,", "50,Cr"]),
        file("Amount,Dr/Cr", &["12,Dr", "30,Dr", "50,"]),
        file("Amount", &["12", "30", "50 CR"]),
        file("Debit,Credit", &["-12,", "-30,", ",50"]),
    ] {
        assert_eq!(signed(&file, None), card, "{file}");
    }
    for file in [file("Debit,Credit", &["28,", "-28,"]), file("收/支,Amount", &["支出,28", "支出,-28"])] {
        assert_eq!(signed(&file, None), [(Direction::Out, 28), (Direction::Out, -28)], "{file}");
    }
}

#[test]
fn each_statement_in_a_zip_is_asked_about_by_name() {
    let files = [("eu.csv", "Date,Amount\n2026-03-04,-1"), ("us.csv", "Date,Amount\n2026-03-04,-2")];
    let asked = |files: &[(&str, &str)]| {
        let file = zip(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>());
        let Err(Stop::Asks(question)) = answering("a.zip", file, &Answers::default()) else { panic!("not asked") };
        question
    };
    let (first, second) = (asked(&files), asked(&files[1..]));
    assert!(first.why.english.starts_with("eu.csv: ") && first.statement != second.statement);
}

#[test]
fn named_columns_overrule_a_header() {
    let answers = Answers { columns: Some(vec![Column::Date, Column::Other, Column::Amount]), ..Answers::default() };
    let imported = answering("a.csv", "Date,Amount,Charged (EUR)\n2026-03-01,-800,-5", &answers).unwrap();
    assert_eq!(lines(&imported), ["2026-03-01 -500 EUR "]);
}
