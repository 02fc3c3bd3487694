#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace tickmark {

/// What a colour means. The theme, or the PDF, decides what it looks like.
enum class Tone { Plain, Accent, Muted, Good, Caution, Concern };

struct Axis
{
    enum class Format { Number, Percent, Year };
    struct Range
    {
        double low = 0;
        double high = 1;
    };

    QString title;
    Format format = Format::Number;
    std::optional<Range> range; ///< Empty: fit the data.
    /// Names for the positions 0, 1, 2 and so on. On the y axis they run downwards, and bars lie flat.
    QStringList categories;
    bool isHidden = false; ///< For a diagram.
};

struct Series
{
    enum class Kind {
        Line,
        LineWithPoints,
        DashedLine,
        Points,
        Marker,   ///< Large points, drawn on top.
        Bars,     ///< From zero, or from `starts`.
        Whiskers, ///< Level lines from `starts` to `x`.
        Boxes,    ///< Each point's label, in a box.
        Band,     ///< The area from `y` up to `yHigh`.
        Shade,    ///< Pale boxes from `starts` to `x`, and from `y` to `yHigh`.
    };

    Kind kind = Kind::Line;
    QString name; ///< Empty keeps it out of the legend.
    std::vector<double> x;
    std::vector<double> y; ///< A missing figure leaves a gap.
    std::vector<double> yHigh;
    Tone tone = Tone::Plain;
    int colour = 0;             ///< With Tone::Plain, its place in the colour-blind-safe palette.
    QStringList labels;         ///< Optional, a point each: shown on hover.
    std::vector<double> starts; ///< Where flat bars and whiskers begin.
    double barWidth = 0.66;     ///< Of the gap between two categories.
};

/// A labelled line across the chart, such as a cut-off.
struct Guide
{
    Qt::Orientation orientation = Qt::Horizontal;
    double value = 0;
    QString label;
    Tone tone = Tone::Muted;
};

/// A finished chart, drawn the same way on screen and into the PDF.
struct Chart
{
    enum class Legend { Below, LowerRight };

    QString title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Guide> guides;
    Legend legend = Legend::Below;
    QString stamp; ///< A warning drawn on the chart itself, so that no copy of it lacks one.
};

} // namespace tickmark
