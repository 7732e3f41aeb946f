//! A few rooms of any shape, about a third of them wall.

fn main() {
    generator::run(|g| {
        let rooms = g.len(1..=3);
        g.list(rooms, |g| {
            let (w, h) = (g.len(1..=20), g.len(1..=20));
            let mut room = g.grid(h, w, |g| g.choose(&['.', '.', '#']));
            room[g.index(h)][g.index(w)] = '@';
            println!("{w} {h}\n{}", generator::lines(room.iter().map(String::from_iter)));
        });
        println!("0 0");
    });
}
