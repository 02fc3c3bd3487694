#pragma once

#include "core/support/Missing.h"

#include <QDate>
#include <QStringList>

#include <vector>

namespace tickmark {

/// The year of a row that has none, as in a table of ready-made indicators.
inline constexpr int noYear = 0;

/// A year as a CSV field, which is empty where the row has none.
[[nodiscard]] inline double yearField(int year)
{
    return year == noYear ? missing : year;
}

/// What a row stands for.
struct CompanyYear
{
    int company = 0; ///< An index into the list of companies.
    int year = noYear;
    QDate end;                    ///< The period's last day, where known.
    int months = 0;               ///< The period's length, or 0 where it is not stated.
    bool isScaleConfirmed = true; ///< In a panel: false where the unit of the row's amounts is a guess.
};

/// Project files store these numbers.
enum class ColumnKind {
    Item = 0,      ///< A standard line item, in whole currency units.
    Indicator = 1, ///< A ready-made number, offered to models as it stands.
    Category = 2,  ///< Text of few values, offered to models as one 0/1 indicator a level.
    Label = 3,     ///< 1 for the positive class and 0 for the other; `levels` names them, negative first.
    Industry = 4,
    Fold = 5, ///< Whole numbers; -1 marks a row that is only trained on.
    Currency = 6,
    Unmatched = 7, ///< A statement line that matches no line item: kept and shown, never modelled.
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
