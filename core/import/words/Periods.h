#pragma once

#include "core/statements/Column.h"

#include <optional>

namespace tickmark::importing {

enum class DateOrder { DayFirst, MonthFirst };

/// What a heading or a cell says about a period.
struct Period
{
    int year = noYear; ///< Only where the text gives a year and no date.
    QDate end;
    QDate otherEnd; ///< Where 03/04/2024 can be read both ways: `end` has the day first, and this the month.
    int months = 0; ///< 0 where it is not stated.
    int monthsElapsed = 0; ///< Of a part that has no date, as "Q3 2024" ends nine months into its year.

    [[nodiscard]] bool isKnown() const { return year != noYear || end.isValid(); }
    [[nodiscard]] int fiscalYear() const;
    /// Shorter than a year, by its own words.
    [[nodiscard]] bool isInterim() const { return months > 0 && months < 11; }
    void settle(DateOrder order);
};

/// Finds a date, a year or a length in text such as "Year ended 31 March 2024", "FY23" or "2024年12月31日".
[[nodiscard]] Period readPeriod(const QString& text);

/// The same for a cell that is known to hold a period, which may also be 202412 or a spreadsheet's day
/// number.
[[nodiscard]] Period readPeriodCell(const QString& text);

/// The date that a spreadsheet's day number from 1954 to 2091 stands for. Invalid for any other text.
[[nodiscard]] QDate dateOfDayNumber(const QString& text);

/// A name with its year before or after it.
struct DatedName
{
    QString name;
    int year = noYear;
};

/// Splits "Revenue 2023", "assets_FY22" or "2023年营业收入". Other text is all name.
[[nodiscard]] DatedName splitYear(const QString& text);

/// Whether the text gives a period and nothing else, unlike "ROA 2023".
[[nodiscard]] bool isOnlyPeriod(const QString& text);

/// The order that the dates which can be read only one way are in, if there are any.
[[nodiscard]] std::optional<DateOrder> evidentDateOrder(const QStringList& texts);

} // namespace tickmark::importing
