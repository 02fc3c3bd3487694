#pragma once

#include "core/statements/Dataset.h"

namespace tickmark {

/// A reported figure beside what other reported figures make it.
struct TieOut
{
    int row = 0;
    QString name;
    double stated = 0;
    double computed = 0;
    double tolerance = 0; ///< What rounding the printed figures can explain.

    [[nodiscard]] double difference() const { return stated - computed; }
    [[nodiscard]] bool ties() const { return std::abs(difference()) <= tolerance; }
};

/// The checks that a row's figures allow: the identities, and the printed totals of its sources. An identity
/// is left out where one of its figures was derived from another, since it could not fail.
[[nodiscard]] std::vector<TieOut> tieOuts(const Dataset& data, int row);

struct TieOutTally
{
    int checked = 0;
    std::vector<TieOut> failures;
};

[[nodiscard]] TieOutTally tieOutAll(const Dataset& data);

} // namespace tickmark
