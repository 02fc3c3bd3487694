#pragma once

#include "core/operations/Project.h"
#include "core/review/CompanyReview.h"

namespace tickmark::testing {

/// By line item.
using Figures = std::map<QString, double>;

struct Statements
{
    int year = 2024;
    Figures figures;
    QString company = "Client";
    QString industry;
    int months = 12;
};

/// A file of statements in US dollars.
[[nodiscard]] Source sourceOf(const std::vector<Statements>& years, const QString& name = "accounts.csv");

/// The review of the latest year of the source's first company.
[[nodiscard]] ReviewPtr reviewOf(Source source, const Engagement& engagement = {},
                                 const std::vector<Indicator>& formulas = {});
[[nodiscard]] ReviewPtr reviewOf(const std::vector<Statements>& years, const Engagement& engagement = {},
                                 const std::vector<Indicator>& formulas = {});

/// Two years in which receivables go from 10% to 15% of revenue, with `changes` made to the second.
[[nodiscard]] std::vector<Statements> workedExample(const Figures& changes = {}, double scale = 1);

/// A well-formed formula over a few line items, drawn from `seed`.
[[nodiscard]] QString randomFormula(quint64 seed);

} // namespace tickmark::testing
