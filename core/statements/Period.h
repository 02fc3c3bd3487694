#pragma once

#include "core/support/Missing.h"

#include <QDate>

namespace tickmark {

/// The year of a row that has none, as in a table of ready-made indicators.
inline constexpr int noYear = 0;
inline constexpr int monthsInYear = 12;

/// A year as a CSV field, which is empty where the row has none.
[[nodiscard]] inline double yearField(int year)
{
    return year == noYear ? missing : year;
}

/// What kind of figure an amount is. Project files store these numbers.
enum class Basis : quint8 {
    Actual = 0,
    Draft = 1, ///< Stands in for the actual figure until any other file gives that.
    Budget = 2,
    Forecast = 3,
};

/// What a row stands for: one company in one period, on one basis.
struct CompanyPeriod
{
    int company = 0;              ///< An index into the list of companies.
    int year = noYear;            ///< The fiscal year that the period belongs to.
    QDate end;                    ///< The period's last day, where known. A part of a year always has one.
    int months = 0;               ///< The period's length. 0 for balances alone, or where it is not stated.
    bool isScaleConfirmed = true; ///< In a panel: false where the unit of the row's amounts is a guess.
    Basis basis = Basis::Actual;
    bool isPartYear = false; ///< A month, a quarter, a year to date, or the balances at the end of one.
    quint8 yearEndMonth = 0; ///< In a source, where it shows when a part's fiscal year ends: 1 to 12.
    quint8 annualisedFrom =
        0; ///< In a review of a year to date: the months that its flows were scaled up from.
};

[[nodiscard]] QString basisName(Basis basis);
/// Such as "2024", "Jun 2026", "3 months to Jun 2026" or "2026 (draft)".
[[nodiscard]] QString periodName(const CompanyPeriod& period);

/// Numbers the month that a date closes. Years of 52 weeks may run some days into the next month, so a date
/// in a month's first two weeks closes the month before.
[[nodiscard]] int monthNumberOf(QDate end);
[[nodiscard]] QDate lastDayOfMonthNumber(int number);
/// The calendar year of the month that a date closes.
[[nodiscard]] int fiscalYearOf(QDate end);
/// The month that a date closes, 1 to 12; 0 for no date.
[[nodiscard]] int yearEndMonthOf(QDate end);
/// How many months of its fiscal year have passed by `end`: 1 to 12.
[[nodiscard]] int monthsIntoYear(QDate end, int yearEndMonth);
/// Whether two dates close the same period, allowing for 52-week years and for dates rounded to a month's
/// end.
[[nodiscard]] bool isSamePeriodEnd(QDate first, QDate second);

} // namespace tickmark
