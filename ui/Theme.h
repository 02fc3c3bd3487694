#pragma once

#include "core/report/Chart.h"

#include <QColor>
#include <QFont>
#include <QIcon>

namespace tickmark {

/// The colours of the window, and of the PDF, which is always light.
struct Theme
{
    bool isDark = false;
    double scale = 1; ///< Of type and lines; above 1 for a projector.
    QColor window;
    QColor surface;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor caution;
    QColor concern;

    [[nodiscard]] static const Theme& light();
    [[nodiscard]] static const Theme& dark();
    /// The window's. Widgets get QEvent::PaletteChange when it changes.
    [[nodiscard]] static const Theme& current();

    /// For text and lines.
    [[nodiscard]] QColor ink(Tone tone) const;
    /// For a background behind ordinary text. `strength` runs from 0 (the surface) to 1 (the ink).
    [[nodiscard]] QColor tint(Tone tone, double strength = 0.16) const;
    [[nodiscard]] QColor series(int index) const;
};

/// Styles the whole application, in the colours that the user prefers.
void applyTheme(double scale = 1);
void preferDark(bool isDark);

[[nodiscard]] QIcon productIcon();

/// The product's typeface, whose digits are all of one width.
[[nodiscard]] QFont productFont();
/// The same, for print; `size` is in pixels.
[[nodiscard]] QFont paperFont(int size, QFont::Weight weight = QFont::Normal);

} // namespace tickmark
