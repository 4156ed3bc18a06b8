//! The editor's toolbar, palette, fields and questions.

use bevy_egui::egui::{
    self, Button, CentralPanel, Color32, DragValue, Key, Label, Modifiers, Panel, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2,
};

use super::{Editor, Question, Request, art::Art, brush::Brush};
use crate::{
    level::{Severity, field_texts},
    rules::{MAX_SIDE, Mode},
};

const ERROR_RED: Color32 = Color32::from_rgb(200, 0, 30);

/// Every field that is not painted, with an example of its value.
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

impl Editor {
    pub(super) fn show(&mut self, ui: &mut Ui, art: Art) {
        if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Tab)) {
            self.document.end_stroke();
            self.last_painted = None;
        }
        // What changes with the work has a row of its own, so that the board never moves under the brush.
        Panel::top("toolbar").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.toolbar(ui));
            ui.horizontal(|ui| self.summary(ui));
        });
        Panel::left("palette")
            .exact_size(222.0)
            .resizable(false)
            .show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| self.palette(ui, art))
            });
        Panel::right("fields").min_size(400.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.fields(ui))
        });
        Panel::bottom("faults")
            .exact_size(100.0)
            .resizable(false)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.faults(ui))
            });
        CentralPanel::default()
            .frame(egui::Frame::NONE.fill(Color32::from_rgb(232, 226, 246)))
            .show(ui, |ui| self.canvas(ui, art));
        self.ask(ui);
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let pressed = |ui: &mut Ui, name: &str, enabled: bool, modifiers, key| {
            let shortcut = egui::KeyboardShortcut::new(modifiers, key);
            let clicked = ui
                .add_enabled(
                    enabled,
                    Button::new(name).shortcut_text(ui.ctx().format_shortcut(&shortcut)),
                )
                .clicked();
            clicked | (ui.input_mut(|input| input.consume_shortcut(&shortcut)) && enabled)
        };
        if pressed(ui, "Save", true, Modifiers::COMMAND, Key::S) {
            self.save(false, false);
        }
        // Redo comes first, or Undo's shortcut would take it.
        let redo =
            ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
        if pressed(ui, "Undo", true, Modifiers::COMMAND, Key::Z) {
            self.typing = None;
            self.document.undo();
        }
        if pressed(ui, "Redo", true, Modifiers::COMMAND, Key::Y) || redo {
            self.typing = None;
            self.document.redo();
        }
        if pressed(ui, "Play", self.can_play(), Modifiers::NONE, Key::F5) {
            self.request = Some(Request::Play);
        }
        ui.separator();
        if let Some((mut width, mut height)) =
            self.document.sketch.as_ref().map(|sketch| sketch.size())
        {
            let mut side = |name, value| {
                ui.add(
                    DragValue::new(value)
                        .range(1..=MAX_SIDE)
                        .speed(0.05)
                        .prefix(name)
                        .update_while_editing(false),
                )
                .changed()
            };
            if side("width ", &mut width) | side("height ", &mut height) {
                self.document.resize(width, height);
            }
        }
        if ui
            .button("Mirror")
            .on_hover_text("Copy the left half onto the right")
            .clicked()
        {
            self.document.draw(|sketch| sketch.mirror());
        }
        ui.checkbox(&mut self.symmetric, "Paint both sides");
    }

    fn summary(&self, ui: &mut Ui) {
        let rate = self.win_rate.map_or(
            "Bots need a level with goals and no errors".into(),
            |rate| {
                let (low, high) = rate.interval();
                format!(
                    "Bots win {:.0}% ({:.0}-{:.0})",
                    100.0 * rate.share(),
                    100.0 * low,
                    100.0 * high
                )
            },
        );
        ui.label(
            RichText::new(rate)
                .heading()
                .color(if self.bots.is_running() {
                    Color32::GRAY
                } else {
                    Color32::from_rgb(200, 30, 110)
                }),
        );
        ui.separator();
        let state = if self.document.is_saved() {
            ""
        } else {
            "(unsaved) "
        };
        ui.add(Label::new(format!("{state}{}", self.document.file.display())).truncate());
    }

    fn palette(&mut self, ui: &mut Ui, art: Art) {
        let mode = self
            .document
            .sketch
            .as_ref()
            .map_or(Mode::Swap, |sketch| sketch.mode);
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for (group, brushes) in Brush::palette(mode) {
            ui.strong(group);
            ui.horizontal_wrapped(|ui| {
                for brush in brushes {
                    let (rect, response) =
                        ui.allocate_exact_size(Vec2::splat(38.0), Sense::click());
                    art.paint(ui.painter(), [(rect, brush.words().as_deref())], mode);
                    if response.on_hover_text(brush.name()).clicked() {
                        self.brush = brush;
                    }
                    if self.brush == brush {
                        ui.painter().rect_stroke(
                            rect,
                            5.0,
                            Stroke::new(3.0, Color32::from_rgb(255, 170, 0)),
                            StrokeKind::Inside,
                        );
                    }
                }
            });
        }
        ui.label(format!("Brush: {}", self.brush.name()));
    }

    fn fields(&mut self, ui: &mut Ui) {
        let values =
            field_texts(self.document.text(), FIELDS.map(|(name, _)| name)).map(str::to_owned);
        egui::Grid::new("fields").num_columns(2).show(ui, |ui| {
            for ((name, example), stored) in FIELDS.into_iter().zip(values) {
                let unfinished = self.document.work().unfinished.get(name);
                let being_typed = self
                    .typing
                    .as_ref()
                    .filter(|(field, _)| *field == name)
                    .map(|(_, typed)| typed);
                let mut value = unfinished.or(being_typed).unwrap_or(&stored).clone();
                let color = unfinished.map(|_| ERROR_RED);
                ui.label(name);
                let edit = if value.contains('\n') {
                    TextEdit::multiline(&mut value).desired_rows(1)
                } else {
                    TextEdit::singleline(&mut value)
                };
                if ui
                    .add(
                        edit.id_salt(name)
                            .hint_text(example)
                            .text_color_opt(color)
                            .desired_width(f32::INFINITY),
                    )
                    .on_hover_text(format!("For example: {example}"))
                    .changed()
                {
                    self.document.set_field(name, &value);
                    self.typing = Some((name, value));
                }
                ui.end_row();
            }
        });
        // With no board to paint, the text is the only way on.
        egui::CollapsingHeader::new("Text")
            .open(self.document.sketch.is_none().then_some(true))
            .show(ui, |ui| {
                let mut text = self.document.text().to_owned();
                if ui
                    .add(
                        TextEdit::multiline(&mut text)
                            .code_editor()
                            .desired_width(f32::INFINITY),
                    )
                    .changed()
                {
                    self.typing = None;
                    self.document.set_text(text);
                }
            });
    }

    fn faults(&self, ui: &mut Ui) {
        let report = &self.document.checked.report;
        let unfinished = &self.document.work().unfinished;
        if let Some(status) = self
            .status
            .as_ref()
            .filter(|status| status.work == *self.document.work())
        {
            ui.strong(&status.message);
        }
        for name in unfinished.keys() {
            ui.colored_label(
                ERROR_RED,
                format!(
                    "`{name}` is unfinished, and is not part of the level yet: check its brackets, commas and quotes."
                ),
            );
        }
        if report.diagnostics.is_empty() && unfinished.is_empty() {
            ui.colored_label(Color32::DARK_GREEN, "No errors.");
        }
        for diagnostic in report.diagnostics.iter().take(50) {
            let line = report
                .line(diagnostic)
                .map(|line| format!("Line {line}: "))
                .unwrap_or_default();
            let help = diagnostic
                .help
                .as_ref()
                .map(|help| format!(" ({help})"))
                .unwrap_or_default();
            let color = if diagnostic.severity == Severity::Error {
                ERROR_RED
            } else {
                Color32::from_rgb(160, 100, 0)
            };
            ui.colored_label(color, format!("{line}{}{help}", diagnostic.message));
        }
    }

    fn ask(&mut self, ui: &Ui) {
        let Some(question) = self.question else {
            return;
        };
        egui::Modal::new("question".into()).show(ui.ctx(), |ui| {
            ui.heading(if question == Question::Quit {
                "This level has unsaved changes."
            } else {
                "Another program has changed this file."
            });
            ui.horizontal(|ui| {
                match question {
                    Question::Quit if ui.button("Save and quit").clicked() => {
                        self.save(false, true)
                    }
                    Question::Quit if ui.button("Quit without saving").clicked() => {
                        self.request = Some(Request::Discard)
                    }
                    Question::Overwrite { then_quit }
                        if ui.button("Overwrite it with mine").clicked() =>
                    {
                        self.save(true, then_quit)
                    }
                    Question::Overwrite { .. }
                        if ui.button("Load theirs (Undo brings mine back)").clicked() =>
                    {
                        self.question = None;
                        self.reload();
                    }
                    _ => {}
                }
                if ui.button("Cancel").clicked() {
                    self.question = None;
                }
            });
        });
    }
}
