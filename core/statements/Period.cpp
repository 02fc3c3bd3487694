#include "core/statements/Period.h"

#include "core/support/Text.h"

#include <QLocale>

namespace tickmark {

QString basisName(Basis basis)
{
    return QStringList{tr("actual"), tr("draft"), tr("budget"), tr("forecast")}.at(int(basis));
}

QString periodName(const CompanyPeriod& period)
{
    QString name = period.year == noYear ? tr("Value") : QString::number(period.year);
    QStringList remarks;
    if (period.isPartYear) {
        name = QLocale().toString(lastDayOfMonthNumber(monthNumberOf(period.end)), "MMM yyyy");
        if (period.months > 1)
            name = tr("%1 months to %2").arg(period.months).arg(name);
    } else if (period.annualisedFrom > 0) {
        remarks << tr("%1 months, annualised").arg(period.annualisedFrom);
    } else if (period.months > 0 && period.months != monthsInYear) {
        remarks << tr("%1 months").arg(period.months);
    }
    if (period.basis != Basis::Actual)
        remarks << basisName(period.basis);
    return remarks.isEmpty() ? name : QString("%1 (%2)").arg(name, remarks.join(", "));
}

int monthNumberOf(QDate end)
{
    constexpr int daysOfOverrun = 14;
    const QDate day = end.addDays(-daysOfOverrun);
    return day.year() * monthsInYear + day.month() - 1;
}

QDate lastDayOfMonthNumber(int number)
{
    return QDate(number / monthsInYear, number % monthsInYear + 1, 1).addMonths(1).addDays(-1);
}

int fiscalYearOf(QDate end)
{
    return end.isValid() ? monthNumberOf(end) / monthsInYear : noYear;
}

int yearEndMonthOf(QDate end)
{
    return end.isValid() ? monthNumberOf(end) % monthsInYear + 1 : 0;
}

int monthsIntoYear(QDate end, int yearEndMonth)
{
    return (yearEndMonthOf(end) - yearEndMonth + monthsInYear - 1) % monthsInYear + 1;
}

bool isSamePeriodEnd(QDate first, QDate second)
{
    constexpr int mostDaysApart = 16;
    return std::abs(first.daysTo(second)) <= mostDaysApart;
}

} // namespace tickmark
