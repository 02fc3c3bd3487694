#pragma once

#include "core/statements/RowPlan.h"

namespace tickmark {

// What the planning of years and of their parts have in common.

/// Stands for the source of a row that no file gives, and that figures are typed or added into.
inline constexpr int noSource = -1;

/// A source's row, placed among the rows of a plan. Sorts into order of preference.
struct RowEntry
{
    int company = 0;
    int slot = noYear; ///< Orders a company's rows: the fiscal year, or else the end and the length.
    Contribution::Share share = Contribution::Share::Whole;
    bool isDraft = false;
    bool isUnitInDoubt = false;
    int yearsLater = 0;
    qint64 filed = LLONG_MAX;
    int source = noSource;
    int row = 0;

    [[nodiscard]] auto key() const
    {
        return std::tuple(company, slot, share, isDraft, yearsLater, filed, -source, row);
    }
};

/// An entry for each row of the sources of figures that is on the basis. Its slot is its year.
[[nodiscard]] std::vector<RowEntry> entriesOf(const PlanInputs& inputs);
[[nodiscard]] const CompanyPeriod& periodOf(const RowEntry& entry, const PlanInputs& inputs);
void sortEntries(std::vector<RowEntry>& entries);
/// Adds a row to the plan for each run of sorted entries with one company and slot. `periodOfSlot` says what
/// is known of it beforehand, and its preferred entries say the rest.
void addRows(const std::vector<RowEntry>& entries, const PlanInputs& inputs, RowPlan& plan,
             const std::function<CompanyPeriod(const RowEntry&)>& periodOfSlot);

} // namespace tickmark
