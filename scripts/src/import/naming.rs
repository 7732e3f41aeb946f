//! Short, safe names for problems.

use crate::workspace::Workspace;
use crate::workspace::files::list;
use crate::workspace::judges::{Judges, split_url};
use crate::workspace::problem::Source;

/// Path segments that say where an id is, and are no part of it.
const SIGNPOSTS: &str = "problem problems problemset contest contests task tasks \
    gym group no practice view description statement";

/// Why a new problem cannot have this name.
pub fn objection(workspace: &Workspace, name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&&*lower)
        || (lower.len() == 4 && ["com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric)));
    let twin = workspace.problems.iter().find(|problem| problem.name.to_lowercase() == lower);
    let beside = list(&workspace.root.join("problems")).unwrap_or_default();
    let folder = beside.iter().find(|folder| folder.to_lowercase() == lower);
    let fault = Source::solution(name).name_fault().or(Source::solution(&lower).name_fault());
    if let Some(fault) = fault {
        Some(fault.into())
    } else if is_device {
        Some("Windows keeps that name for a device".into())
    } else if let Some(twin) = twin {
        Some(format!("a disk that ignores case would take it for `{}`", twin.name))
    } else {
        let is_shared = |folder: &&String| {
            *folder != name || workspace.root.join(format!("problems/{folder}/mod.rs")).exists()
        };
        folder.filter(is_shared).map(|folder| format!("problems/{folder}/ is there already"))
    }
}

/// `wish` made safe, and numbered if that is what it takes.
pub fn available(workspace: &Workspace, wish: &str) -> String {
    let base = slug(wish).unwrap_or("task".into());
    let mut names = [base.clone()].into_iter().chain((2..).map(|n| format!("{base}_{n}")));
    names.find(|name| objection(workspace, name).is_none()).expect("the numbers do not end")
}

fn slug(text: &str) -> Option<String> {
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("_").to_lowercase();
    slug.truncate(32);
    Some(slug.trim_end_matches('_').to_owned()).filter(|slug| !slug.is_empty())
}

/// `abc300_a`, `cf954_g`, `poj1979`: the judge's prefix and the problem's id, if the URL has one.
pub fn from_url(judges: &Judges, url: &str) -> Option<String> {
    let (host, rest) = split_url(url);
    let id = slug(&id_parts(rest).join("_"))?;
    let prefix = match judges.at(url) {
        Some(judge) => judge.prefix.clone().unwrap_or(judge.name.clone()),
        None if id.contains(|c: char| c.is_ascii_digit()) => {
            host.split('.').rev().skip(1).find(|label| label.len() > 3)?.into()
        }
        None => return None,
    };
    let gap = if id.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "_" };
    slug(&format!("{prefix}{gap}{id}"))
}

/// The problem's id in all of a URL that follows its host, after its contest's if it needs that.
fn id_parts(rest: &str) -> Vec<&str> {
    let parameter = |names: &[&str]| {
        let pairs = rest.split(['?', '&', '#']).skip(1).filter_map(|pair| pair.split_once('='));
        pairs.filter(|pair| names.contains(&pair.0)).map(|pair| pair.1).next()
    };
    if let Some(id) = parameter(&["id", "pid", "num", "cpid", "problem"]) {
        // Timus calls a contest a space, and space 1 is its archive.
        let contest = parameter(&["cid"]).or(parameter(&["space"]).filter(|&space| space != "1"));
        return contest.into_iter().chain([id]).collect();
    }
    let (path, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    // A fragment with a slash is a page's own route; any other is a place on the page.
    let routes = [path, if fragment.contains('/') { fragment } else { "" }];
    let is_id = |part: &&str| {
        !part.is_empty() && !part.contains('.') && !SIGNPOSTS.split(' ').any(|word| word == *part)
    };
    let routes = routes.map(|route| route.split_once('?').map_or(route, |(before, _)| before));
    let segments = routes.iter().flat_map(|route| route.split('/'));
    match segments.filter(is_id).collect::<Vec<_>>()[..] {
        [.., contest, index] if is_index(contest, index) => vec![contest, index],
        [.., id] => vec![id],
        [] => Vec::new(),
    }
}

/// An index such as `G`, `B2`, `A10` or `01` means something only with its contest.
fn is_index(contest: &str, index: &str) -> bool {
    let is_letter = index.len() <= 2 && index.starts_with(char::is_alphabetic);
    is_letter || index.len() <= 3 && contest.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_ids() {
        let hosts = ["atcoder.jp", "codeforces.com", "u-aizu.ac.jp", "luogu.com.cn", "timus.ru"];
        let rows = hosts.into_iter().zip(["", "cf", "aoj", "luogu", "timus"]);
        let row = |(host, prefix)| format!("[{host:?}]\nhosts = [{host:?}]\nprefix = {prefix:?}\n");
        let judges = Judges::parse(&rows.map(row).collect::<String>()).unwrap();
        for (url, name) in [
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", Some("abc300_a")),
            ("https://codeforces.com/problemset/problem/954/G", Some("cf954_g")),
            ("https://m1.codeforces.com/contest/954/problem/G2#top", Some("cf954_g2")),
            (
                "https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=1130&lang=jp",
                Some("aoj1130"),
            ),
            ("https://vjudge.net/contest/123456#problem/A", Some("vjudge123456_a")),
            ("https://acm.timus.ru/problem.aspx?space=1&num=1000", Some("timus1000")),
            ("https://acm.timus.ru/problem.aspx?space=77&num=3", Some("timus77_3")),
            ("https://codeforces.com/contest/921/problem/01", Some("cf921_01")),
            ("https://codeforces.com/gym/101021/problem/0", Some("cf101021_0")),
            ("https://codeforces.com/problemset/problem/1356/A10", Some("cf1356_a10")),
            ("https://www.luogu.com.cn/problem/P1001", Some("luogu_p1001")),
            ("https://cses.fi/problemset/task/1068/", Some("cses1068")),
            ("https://www.acmicpc.net/problem/1000", Some("acmicpc1000")),
            ("https://example.com/a/page", None),
            ("", None),
        ] {
            assert_eq!(from_url(&judges, url).as_deref(), name, "{url}");
        }
    }
}
