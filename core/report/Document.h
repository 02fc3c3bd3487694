#pragma once

#include "core/report/Chart.h"

#include <variant>

namespace tickmark {

/// All text in a document is plain text.
struct Heading
{
    QString text;
    int level = 1; ///< 1 or 2.
    /// Of a section that the user can arrange. Project files store it, so it outlives any rewording.
    QString sectionId;
    bool isOptional = false; ///< The section prints only once the user ticks it.
};

struct Paragraph
{
    QString text;
    Tone tone = Tone::Plain;
};

struct Cell
{
    QString text;
    Tone tone = Tone::Plain; ///< Good, Caution, Concern and Accent tint the cell; Muted greys its text.
    bool isStrong = false;
    double tint = 0.16; ///< From 0, for none, to 1.
};

struct Table
{
    QStringList header; ///< Empty for a list of facts, a name and a value a row.
    std::vector<std::vector<Cell>> rows;
    int textColumns = 1;   ///< The first columns hold words. The rest hold figures, aligned right.
    int remarkColumns = 0; ///< Under a header, this many of the last columns hold words again.

    [[nodiscard]] bool holdsFigures(qsizetype column) const
    {
        return column >= textColumns && (remarkColumns == 0 || column < header.size() - remarkColumns);
    }
};

struct Figure
{
    Chart chart;
    QString caption;
    double aspect = 0.55; ///< Height over width.
    bool isHalf = false;  ///< Half as wide, so that two in a row stand side by side.
    QString id;           ///< By which a lesson finds it on screen. May be empty.
};

using Block = std::variant<Heading, Paragraph, Table, Figure>;
using Blocks = std::vector<Block>;

struct Letterhead
{
    QString firm;
    QByteArray logo; ///< A PNG image, or nothing.
};

/// What a report says, with no thought of pages.
struct Document
{
    QString title;
    QString subtitle;
    QString stamp; ///< Printed on every page, such as "Simulated data".
    Blocks blocks;
    Letterhead letterhead;
};

} // namespace tickmark
