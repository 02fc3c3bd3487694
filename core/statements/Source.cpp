#include "core/statements/Source.h"

#include "core/support/Text.h"

#include <QRegularExpression>

#include <algorithm>

namespace tickmark {
namespace {

bool isColumnConsistent(const SourceColumn& entry, size_t rowCount)
{
    const Column& column = entry.column;
    const auto isPerRow = [&](const auto& list) { return list.empty() || list.size() == rowCount; };
    const auto isPlace = [&](qint32 place) { return place >= 0 && place < entry.places.size(); };
    if (column.values.size() != rowCount || !isPerRow(entry.placeOf) || !isPerRow(entry.lineOf) ||
        !std::ranges::all_of(entry.placeOf, isPlace))
        return false;
    const auto allWhole = [&](double lowest, double end) {
        return std::ranges::all_of(column.values, [&](double value) {
            return isMissing(value) || (value >= lowest && value < end && value == std::floor(value));
        });
    };
    switch (column.kind) {
    case ColumnKind::Item:
    case ColumnKind::Indicator:
    case ColumnKind::Unmatched:
        return std::ranges::none_of(column.values, [](double value) { return std::isinf(value); });
    case ColumnKind::Label:
        return allWhole(0, 2);
    case ColumnKind::Fold:
        return allWhole(-1, 1e9);
    case ColumnKind::Category:
    case ColumnKind::Industry:
    case ColumnKind::Currency:
    case ColumnKind::Text:
        return allWhole(0, double(column.levels.size()));
    }
    return false;
}

} // namespace

const SourceColumn* Source::find(ColumnKind columnKind, const QString& id) const
{
    const bool isSingle = columnKind == ColumnKind::Industry || columnKind == ColumnKind::Currency;
    const auto found = std::ranges::find_if(columns, [&](const SourceColumn& entry) {
        return entry.column.kind == columnKind && (isSingle || entry.column.id == id);
    });
    return found == columns.end() ? nullptr : &*found;
}

QString Source::describe(const SourceColumn& column, int row) const
{
    QString text = name;
    const std::vector<qint32>& numbers = column.lineOf.empty() ? lines : column.lineOf;
    if (!numbers.empty() && numbers[row] > 0) {
        static const QString rowPattern = ", " + tr("row %1");
        text += rowPattern.arg(numbers[row]);
    }
    if (!column.places.isEmpty())
        text += ", " + column.places[column.placeOf.empty() ? 0 : column.placeOf[row]];
    return text;
}

bool Source::isConsistent() const
{
    const auto isPerRow = [&](const auto& list) { return list.empty() || list.size() == rows.size(); };
    const auto isRow = [&](const CompanyYear& row) {
        return row.company >= 0 && row.company < companies.size() && row.year >= 0 && row.year <= 9999 &&
               row.months >= 0 && row.months <= 120 &&
               (!row.end.isValid() || (row.end.year() > 0 && row.end.year() <= 9999));
    };
    const auto isFooting = [&](const Footing& footing) {
        return footing.row >= 0 && size_t(footing.row) < rows.size();
    };
    return kind >= SourceKind::File && kind <= SourceKind::Texts && std::isfinite(scale) && scale > 0 &&
           isPerRow(lines) && isPerRow(filings) && std::ranges::all_of(rows, isRow) &&
           std::ranges::all_of(footings, isFooting) &&
           std::ranges::all_of(columns, [&](const SourceColumn& column) {
               return column.statement >= Statement::Income && column.statement <= Statement::Other &&
                      (column.column.kind != ColumnKind::Item || findLineItem(column.column.id)) &&
                      isColumnConsistent(column, rows.size());
           });
}

Source Source::rescaled(double newScale) const
{
    Source result = *this;
    const auto convert = [&](double& value) { value = scaled(value / scale, newScale); };
    for (SourceColumn& entry : result.columns) {
        const LineItem* item =
            entry.column.kind == ColumnKind::Item ? findLineItem(entry.column.id) : nullptr;
        if (item ? item->measure == Measure::Money || (item->id == "shares_outstanding" && !isScaleConfirmed)
                 : entry.column.kind == ColumnKind::Unmatched && entry.statement != Statement::Other)
            std::ranges::for_each(entry.column.values, convert);
    }
    for (Footing& footing : result.footings) {
        convert(footing.stated);
        convert(footing.sum);
        convert(footing.tolerance);
    }
    result.scale = newScale;
    result.isScaleConfirmed = true;
    return result;
}

double scaled(double value, double scale)
{
    const double product = value * scale;
    const double whole = std::nearbyint(product);
    return std::abs(product - whole) <= 1e-15 * std::abs(whole) ? whole : product;
}

int fiscalYearOf(QDate end)
{
    return end.addDays(-7).year();
}

int yearEndMonthOf(QDate end)
{
    return end.addDays(-7).month();
}

bool isSamePeriodEnd(QDate first, QDate second)
{
    return std::abs(first.daysTo(second)) <= 16;
}

QString companyKey(const QString& name)
{
    QString key;
    for (const QChar letter : name.normalized(QString::NormalizationForm_KC)) {
        const bool separatesDigits = !key.isEmpty() && key.back().isDigit() && !letter.isLetterOrNumber();
        if (separatesDigits)
            key += '.';
        else if (letter.isLetterOrNumber() && !(key.isEmpty() && letter == '0'))
            key += letter.toCaseFolded();
    }
    return key.isEmpty() ? name : key;
}

QString looseCompanyKey(QString name)
{
    static const QRegularExpression dressing(
        R"(^the\s+|[/\\][a-z]{2}[/\\]?\s*$|\b(inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return companyKey(name.remove(dressing));
}

} // namespace tickmark
