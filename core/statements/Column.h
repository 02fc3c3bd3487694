#pragma once

#include "core/statements/Period.h"

#include <QStringList>

#include <vector>

namespace tickmark {

/// Project files store these numbers.
enum class ColumnKind {
    Item = 0,      ///< A standard line item, in whole currency units.
    Indicator = 1, ///< A ready-made number, offered to models as it stands.
    Category = 2,  ///< Text of few values, offered to models as one 0/1 indicator a level.
    Label = 3,     ///< 1 for the positive class and 0 for the other; `levels` names them, negative first.
    Industry = 4,
    Fold = 5, ///< Whole numbers; -1 marks a row that is only trained on.
    Currency = 6,
    Unmatched = 7, ///< A column that matches no line item, until it becomes one of the source's ClientLines.
    Text = 8,
};

/// A value per row. Kinds that hold text hold an index into `levels`. Unknown is `missing`.
struct Column
{
    ColumnKind kind = ColumnKind::Indicator;
    QString id; ///< A line item's id, or else the user's own header. Unique within its kind.
    std::vector<double> values;
    QStringList levels;

    /// The text of a row, or nothing where it is unknown.
    [[nodiscard]] QString levelAt(int row) const
    {
        return isMissing(values[row]) ? QString() : levels.value(int(values[row]));
    }
};

} // namespace tickmark
