//! The last pass over a frame for a terminal without Unicode, so that no view has to care.

use ratatui::buffer::Buffer;

/// Replaces every sign beyond ASCII, those in titles too.
pub fn keep_to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char(match cell.symbol() {
            "←" => '<',
            "→" | "›" => '>',
            "↑" => '^',
            "↓" => 'v',
            "★" => '*',
            "☆" | "·" | "…" => '.',
            "✓" | "╭" | "╮" | "╰" | "╯" => '+',
            "×" => 'x',
            "─" => '-',
            "│" => '|',
            "█" | "▒" | "┃" => '#',
            "▄" => '_',
            "░" => ':',
            _ => '?',
        });
    }
}
