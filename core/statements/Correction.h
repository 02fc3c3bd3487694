#pragma once

#include "core/statements/Column.h"

#include <QDateTime>

namespace tickmark {

/// An entry in the log of typed figures. The last entry for a figure counts, whatever is imported later.
struct Correction
{
    QString company;
    int year = noYear;
    ColumnKind kind = ColumnKind::Item; ///< Item or Label.
    QString id;
    double value = missing;    ///< Missing makes the figure unknown.
    bool isWithdrawal = false; ///< Goes back to the imported figure; `value` is not read.
    double before = missing;   ///< The figure that was in use.
    QString reason;
    QDateTime madeAt;

    [[nodiscard]] bool isConsistent() const;
};

} // namespace tickmark
