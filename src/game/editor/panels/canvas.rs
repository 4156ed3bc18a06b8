//! The board in the editor, and painting on it.

use bevy_egui::egui::{
    Align2, Event, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use crate::{
    game::editor::{
        art::{Art, CELL_CORNER_RADIUS},
        brush::Brush,
        colors,
        state::Editor,
    },
    rules::Cell,
};

const MAX_CELL_SIDE: f32 = 80.0;
/// The room that the board leaves free along each axis, in cells.
const MARGINS: f32 = 1.2;
/// The row of the columns' letters, which is also the column of the rows' numbers.
const LABEL_POSITION: f32 = -0.75;
const LABEL_FONT_SIZE: f32 = 13.0;
const OUTLINE_WIDTH: f32 = 2.0;
/// The part of a cell that is cut off the board's far edges, since they belong to no cell.
const EDGE_TRIM: f32 = 0.001;
/// How often a stroke is sampled in the length of one cell.
const SAMPLES_PER_CELL: f32 = 3.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, art: Art) {
    let Some(sketch) = editor.document.sketch() else {
        ui.centered_and_justified(|ui| {
            ui.heading("The board cannot be read. Mend it under Text, on the right.")
        });
        return;
    };
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
    let layout = BoardLayout::fit(sketch.size(), response.rect);
    draw_labels(&painter, &layout);
    let cells = sketch
        .cells()
        .map(|(cell, words)| (layout.cell_rect(cell), words));
    art.paint(&painter, cells, sketch.mode);

    if let Some(pointer) = response.hover_pos()
        && let Some(cell) = layout.cell_at(pointer)
    {
        let outline = Stroke::new(OUTLINE_WIDTH, colors::HOVERED_CELL);
        let rect = layout.cell_rect(cell);
        painter.rect_stroke(rect, CELL_CORNER_RADIUS, outline, StrokeKind::Inside);
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        continue_stroke(ui, editor, &layout, pointer);
    }
}

/// Writes a letter above each column, and a number beside each row.
fn draw_labels(painter: &Painter, layout: &BoardLayout) {
    let draw = |label: String, rect: Rect| {
        let font = FontId::proportional(LABEL_FONT_SIZE);
        let center = rect.center();
        painter.text(center, Align2::CENTER_CENTER, label, font, colors::TRAY);
    };
    for (column, letter) in (0..layout.columns).zip('a'..) {
        draw(letter.into(), layout.square(column as f32, LABEL_POSITION));
    }
    for row in 0..layout.rows {
        let number = row + 1;
        draw(
            number.to_string(),
            layout.square(LABEL_POSITION, row as f32),
        );
    }
}

/// Paints every cell that the pointer has crossed since the last frame. The right button erases.
fn continue_stroke(ui: &Ui, editor: &mut Editor, layout: &BoardLayout, pointer: Pos2) {
    let is_erasing =
        ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
    let brush = if is_erasing {
        Brush::Dealt
    } else {
        editor.brush
    };
    let path = pointer_path(ui, editor.last_painted, pointer);
    editor.last_painted = Some(pointer);
    editor.document.paint(|sketch| {
        for cell in layout.cells_along(&path) {
            brush.paint(sketch, cell);
            if editor.paints_both_sides {
                brush.paint(sketch, layout.mirror_image(cell));
            }
        }
    });
}

/// The points that the pointer went through, since a quick drag need not go straight between two
/// frames.
fn pointer_path(ui: &Ui, last_painted: Option<Pos2>, pointer: Pos2) -> Vec<Pos2> {
    let mut path = Vec::new();
    if let Some(start) = last_painted {
        path.push(start);
        ui.input(|input| {
            for event in &input.events {
                if let Event::PointerMoved(point) = event {
                    path.push(*point);
                }
            }
        });
    }
    // The end is there twice, so that even the path of a click has a segment.
    path.extend([pointer, pointer]);
    path
}

/// Where the board's cells are on the screen.
struct BoardLayout {
    columns: usize,
    rows: usize,
    top_left: Pos2,
    cell_side: f32,
}

impl BoardLayout {
    /// Centres a board of this size in the room, as large as it can be.
    fn fit((columns, rows): (usize, usize), room: Rect) -> Self {
        let size = vec2(columns as f32, rows as f32);
        let cell_side = (room.size() / (size + Vec2::splat(MARGINS)))
            .min_elem()
            .clamp(1.0, MAX_CELL_SIDE);
        Self {
            columns,
            rows,
            top_left: room.center() - size * cell_side / 2.0,
            cell_side,
        }
    }

    /// A square of a cell's size, which may lie outside the board.
    fn square(&self, column: f32, row: f32) -> Rect {
        let corner = self.top_left + vec2(column, row) * self.cell_side;
        Rect::from_min_size(corner, Vec2::splat(self.cell_side))
    }

    fn cell_rect(&self, cell: Cell) -> Rect {
        self.square(cell.column.into(), cell.row.into())
    }

    fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let size = vec2(self.columns as f32, self.rows as f32);
        let board = Rect::from_min_size(Pos2::ZERO, size - Vec2::splat(EDGE_TRIM));
        let in_cells = (point - self.top_left) / self.cell_side;
        if board.contains(in_cells.to_pos2()) {
            Some(Cell::new(in_cells.x as u8, in_cells.y as u8))
        } else {
            None
        }
    }

    /// The cells under a path, in order and with repeats.
    fn cells_along(&self, path: &[Pos2]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for segment in path.windows(2) {
            let start = segment[0];
            let end = segment[1];
            let steps = (start.distance(end) * SAMPLES_PER_CELL / self.cell_side)
                .ceil()
                .max(1.0);
            for step in 0..=steps as u32 {
                if let Some(cell) = self.cell_at(start.lerp(end, step as f32 / steps)) {
                    cells.push(cell);
                }
            }
        }
        cells
    }

    /// The cell that is as far from the right edge as this one is from the left.
    fn mirror_image(&self, cell: Cell) -> Cell {
        Cell::new(self.columns as u8 - 1 - cell.column, cell.row)
    }
}
