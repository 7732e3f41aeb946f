//! Recognises the headings of a statement, in English, Japanese and Chinese.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Output,
}

#[derive(Debug, PartialEq)]
pub enum Heading<'a> {
    /// `Sample Input 1`, `输出样例`.
    Sample { side: Side, number: Option<u32>, inline: &'a str },
    /// `Input`, which heads a sample among the examples, and a description elsewhere.
    Bare { side: Side, inline: &'a str },
    /// `Examples`, `示例 1：`.
    Examples,
    /// `Sample Input 1 | Sample Output 1`: two columns, which a copy runs together.
    Columns,
    /// Any other section, which ends a sample.
    Other,
}

const INPUT: &str = "input 输入 輸入 入力";
const OUTPUT: &str = "output 输出 輸出 出力";
/// 列 is a common slip for 例.
const SAMPLE: &str = "samples sample examples example testcase サンプル 测试 測試 样例 樣例 \
    样列 樣列 范例 範例 范列 範列 示例 示列 用例 实例 實例 例子 例 列";
const FILLER: &str = "for the expected standard data 数据 數據 资料 資料";
/// The labels of buttons, which a copy picks up.
const COPY: &str = "copy 复制 複製 コピー 运行 复制运行";
const OTHER: &str = "note notes explanation explanations explain hint hints source sources \
    constraints scoring subtasks author tags followup limits editorial solution code problem \
    statement description format specification ac \
    提示 来源 來源 说明 說明 解释 解釋 解析 分析 思路 题解 題解 题意 題意 大意 难度 代码 代碼 \
    程式碼 参考 參考 解题 解題 范围 範圍 规模 規模 约定 约束 限制 备注 備註 进阶 题目 題目 \
    描述 格式 与 和 及 注意 注 ヒント 解説 説明 制約 出典 備考 問題文 部分点";

pub fn is_copy_button(line: &str) -> bool {
    COPY.split(' ').any(|word| line.trim().eq_ignore_ascii_case(word))
}

pub fn classify(line: &str) -> Option<Heading<'_>> {
    let (label, inline) = line.split_once([':', '：']).unwrap_or((line, ""));
    let inline = inline.strip_prefix("**").unwrap_or(inline).trim();
    let inline = if is_copy_button(inline) || inline.chars().all(|c| "】]".contains(c)) {
        ""
    } else {
        inline
    };
    if label.len() > 80 || !label.contains(char::is_alphabetic) {
        return None;
    }
    let narrow = |c: char| {
        if ('０'..='９').contains(&c) {
            char::from(b'0' + (c as u32 - '０' as u32) as u8)
        } else {
            c
        }
    };
    let mut rest: String =
        label.to_lowercase().chars().map(narrow).filter(|c| c.is_alphanumeric()).collect();
    let digits: String = rest.matches(|c: char| c.is_ascii_digit()).collect();
    let numeral = "一二三四五六七八九".chars().zip(1..).find(|numeral| rest.contains(numeral.0));
    let number = digits.parse().ok().or(numeral.map(|numeral| numeral.1));
    rest.retain(|c| !c.is_ascii_digit() && numeral.is_none_or(|numeral| numeral.0 != c));
    let mut take = |words: &str| {
        let before = rest.len();
        let mut words: Vec<_> =
            words.split_whitespace().filter(|word| rest.contains(word)).collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        words.iter().for_each(|word| rest = rest.replace(word, ""));
        rest.len() < before
    };
    let (input, output, sample, copy) = (take(INPUT), take(OUTPUT), take(SAMPLE), take(COPY));
    let (other, _) = (take(OTHER), take(FILLER));
    // A slip of one letter, as in `Sampel Input` or `Sample Ouput`.
    let is_slip = |word: &str| rest.len() > 3 && strsim::damerau_levenshtein(&rest, word) == 1;
    let (input, output, sample, rest) = match () {
        () if sample && is_slip("input") => (true, output, true, ""),
        () if sample && is_slip("output") => (input, true, true, ""),
        () if (input || output) && is_slip("sample") => (input, output, true, ""),
        () => (input, output, sample, rest.as_str()),
    };
    let side = if input { Side::Input } else { Side::Output };
    match (input, output) {
        _ if !rest.is_empty() => (sample && other && label.to_lowercase().contains("explanation"))
            .then_some(Heading::Other),
        // A lone word that could be data, such as `AC` or `code`, heads nothing.
        _ if other => (label.trim().chars().count() > 2 || !label.is_ascii())
            .then_some(Heading::Other)
            .filter(|_| !label.starts_with(|c: char| c.is_ascii_lowercase())),
        (true, true) if label.to_lowercase().contains("output for") => {
            Some(Heading::Sample { side: Side::Output, number, inline })
        }
        (true, true)
            if number.is_some() && digits.len() > 1
                || label.to_lowercase().matches("sample").count() > 1 =>
        {
            Some(Heading::Columns)
        }
        (true, true) => sample.then_some(Heading::Examples),
        (false, false) => sample
            .then_some(Heading::Examples)
            .filter(|_| !label.starts_with(|c: char| c.is_ascii_lowercase())),
        _ if sample || copy || number.is_some() => Some(Heading::Sample { side, number, inline }),
        _ => Some(Heading::Bare { side, inline }),
    }
}
