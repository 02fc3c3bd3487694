#include "core/statements/Source.h"

#include "core/support/Text.h"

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

bool isLineConsistent(const Source& source, const ClientLine& line)
{
    const auto isLine = [&](qint32 index) { return index >= 0 && index < std::ssize(source.clientLines); };
    const auto isAmount = [&](const ClientLine::Amount& amount) {
        return amount.row >= 0 && amount.row < std::ssize(source.rows) && amount.place >= 0 &&
               amount.place < source.places.size() && std::isfinite(amount.value);
    };
    // A chain of parents must end, and soon.
    constexpr int deepestTree = 200;
    int depth = 0;
    for (qint32 parent = line.parent; parent != -1; parent = source.clientLines[parent].parent) {
        if (!isLine(parent) || ++depth > deepestTree)
            return false;
    }
    return line.statement >= Statement::Income && line.statement <= Statement::Other &&
           std::ranges::all_of(line.within, isLine) && std::ranges::all_of(line.amounts, isAmount) &&
           std::ranges::is_sorted(line.amounts, {}, &ClientLine::Amount::row);
}

QString describePlace(QString file, int fileRow, const QString& place)
{
    static const QString rowPattern = ", " + tr("row %1");
    if (fileRow > 0)
        file += rowPattern.arg(fileRow);
    return place.isEmpty() ? file : file + ", " + place;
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
    const std::vector<qint32>& numbers = column.lineOf.empty() ? fileRows : column.lineOf;
    return describePlace(name, numbers.empty() ? 0 : numbers[row],
                         column.places.value(column.placeOf.empty() ? 0 : column.placeOf[row]));
}

QString Source::describe(const ClientLine::Amount& amount) const
{
    return describePlace(name, amount.fileRow, places[amount.place]);
}

bool Source::isConsistent() const
{
    const auto isPerRow = [&](const auto& list) { return list.empty() || list.size() == rows.size(); };
    const auto isRow = [&](const CompanyPeriod& row) {
        return row.company >= 0 && row.company < companies.size() && row.year >= 0 && row.year <= 9999 &&
               row.months >= 0 && row.months <= 120 && row.basis <= Basis::Forecast &&
               row.yearEndMonth <= monthsInYear && (!row.isPartYear || row.end.isValid()) &&
               (!row.end.isValid() || (row.end.year() > 0 && row.end.year() <= 9999));
    };
    const auto isFooting = [&](const Footing& footing) {
        return footing.row >= 0 && size_t(footing.row) < rows.size();
    };
    return kind >= SourceKind::File && kind <= SourceKind::Texts && std::isfinite(scale) && scale > 0 &&
           isPerRow(fileRows) && (codes.isEmpty() || codes.size() == companies.size()) &&
           std::ranges::all_of(clientLines,
                               [&](const ClientLine& line) { return isLineConsistent(*this, line); }) &&
           isPerRow(filings) && std::ranges::all_of(rows, isRow) &&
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
    // Where no unit was stated, shares were read in the same unit as amounts.
    const auto followsUnit = [&](const LineItem* item) {
        return item &&
               (item->measure == Measure::Money || (item->id == "shares_outstanding" && !isScaleConfirmed));
    };
    for (SourceColumn& entry : result.columns) {
        if (entry.column.kind == ColumnKind::Item && followsUnit(findLineItem(entry.column.id)))
            std::ranges::for_each(entry.column.values, convert);
    }
    for (ClientLine& line : result.clientLines) {
        if (line.item ? followsUnit(line.item) : line.isMoney)
            std::ranges::for_each(line.amounts, convert, &ClientLine::Amount::value);
    }
    for (Footing& footing : result.footings) {
        convert(footing.stated);
        convert(footing.sum);
        convert(footing.tolerance);
    }
    result.scale = newScale;
    result.isScaleConfirmed = true;
    ++result.edits;
    return result;
}

double scaled(double value, double scale)
{
    const double product = value * scale;
    const double whole = std::nearbyint(product);
    return std::abs(product - whole) <= 1e-15 * std::abs(whole) ? whole : product;
}

} // namespace tickmark
