#[test]
#[ignore]
fn dump() {
    use crate::input::code::*;
    let mut all: Vec<(String, String)> =
        super::problems::PROBLEMS.iter().map(|p| (p.0.into(), p.1.into())).collect();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..250 {
        all.push(super::random::random_settings(&mut rng));
    }
    std::fs::create_dir_all("/tmp/input-dump/src").unwrap();
    for (at, (input, rules)) in all.iter().enumerate() {
        let model = super::common::stated(input, rules);
        let read = reading_code(&model, Stub::Quiet);
        let Ok((model, plan)) = crate::input::guess::complete(model, &[], &Default::default())
        else {
            continue;
        };
        let path = format!("/tmp/input-dump/src/g{at}.rs");
        if let Ok(text) = std::fs::read_to_string(format!("/tmp/input-dump/out/g{at}.txt")) {
            let (mut ok, mut bad) = (0, 0);
            for part in text.split("\0\n").skip(1) {
                let Some((text, record)) = part.split_once('\0') else { continue };
                if record == "rejected" {
                    continue;
                }
                match crate::input::case::broken_rule(
                    &model,
                    &crate::input::case::Plain,
                    text.as_bytes(),
                ) {
                    Ok(None) => ok += 1,
                    other => {
                        bad += 1;
                        if bad == 1 {
                            println!("g{at}: {other:?} {text:?}")
                        }
                    }
                }
            }
            if at < 24 || ok < 10 {
                println!("g{at} ok {ok} bad {bad}");
            }
        }
        std::fs::write(
            path,
            format!(
                "// {input} | {rules}\n{}",
                generator_code(&model, &plan, None).replace("fn main", "pub fn main")
            ),
        )
        .unwrap();
        std::fs::write(
            format!("/tmp/input-dump/src/r{at}.rs"),
            read.replace("fn main", "pub fn main"),
        )
        .unwrap();
    }
}
