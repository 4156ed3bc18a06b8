//! A text box for each of the level's fields.

use bevy_egui::egui::{Grid, TextEdit, Ui};

use crate::{
    game::editor::{
        colors,
        state::{Editor, Typing},
    },
    level::field_texts,
};

/// Every field that is not painted, with an example of its value, in the order that they are shown.
const FIELDS: [(&str, &str); 20] = [
    ("name", "\"Cold storage\""),
    ("mode", "Swap, Pop or Cross"),
    ("moves", "25"),
    ("seconds", "60"),
    ("colors", "[Red, Yellow, Green, Blue]"),
    ("goals", "[Clear(Jelly), Score(5000)]"),
    ("stars", "[9000, 14000]"),
    ("win_rate", "0.6"),
    ("weights", "{Red: 3}"),
    ("counts", "{Red: 20, Blue: 20}"),
    ("refill", "Random, Bag, Calm or Off"),
    ("reshuffle", "true"),
    ("squares", "false"),
    ("drops", "[(piece: [Cherry], every: 4, most: 2)]"),
    ("above", "[\"RGB.....\"]"),
    ("scoring", "(piece: 20, chain: 1.5)"),
    ("miss_seconds", "5"),
    ("seed", "7"),
    ("tutorial", "[(say: \"Swap\", move: \"c4-d4\")]"),
    ("id", "\"cold-storage\""),
];

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let names = FIELDS.map(|(name, _)| name);
    let stored_values = field_texts(editor.document.text(), names).map(str::to_owned);
    Grid::new("fields").num_columns(2).show(ui, |ui| {
        for ((name, example), stored) in FIELDS.into_iter().zip(stored_values) {
            ui.label(name);
            show_text_box(ui, editor, name, example, stored);
            ui.end_row();
        }
    });
}

/// `stored` is the field's value in the level's text. What the designer is typing shows instead.
fn show_text_box(
    ui: &mut Ui,
    editor: &mut Editor,
    name: &'static str,
    example: &str,
    stored: String,
) {
    let unfinished = editor.document.work().unfinished.get(name);
    let mut value = match (unfinished, &editor.typing) {
        (Some(typed), _) => typed.clone(),
        (None, Some(typing)) if typing.field == name => typing.value.clone(),
        (None, _) => stored,
    };
    let mut text_box = if value.contains('\n') {
        TextEdit::multiline(&mut value).desired_rows(1)
    } else {
        TextEdit::singleline(&mut value)
    };
    text_box = text_box
        .id_salt(name)
        .hint_text(example)
        .desired_width(f32::INFINITY);
    if unfinished.is_some() {
        text_box = text_box.text_color(colors::ERROR);
    }
    let response = ui
        .add(text_box)
        .on_hover_text(format!("For example: {example}"));
    if response.changed() {
        editor.document.set_field(name, &value);
        editor.typing = Some(Typing { field: name, value });
    }
}

#[cfg(test)]
mod tests {
    use super::FIELDS;

    #[test]
    fn every_field_of_a_level_is_either_typed_or_painted() {
        let mut offered = vec!["size", "board", "floor", "legend"];
        offered.extend(FIELDS.map(|(name, _)| name));
        offered.sort();
        let mut all = crate::level::FIELDS.to_vec();
        all.sort();
        assert_eq!(offered, all);
    }
}
