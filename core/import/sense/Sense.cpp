#include "core/import/sense/Sense.h"

#include "core/import/choice/Amounts.h"
#include "core/import/choice/Conventions.h"
#include "core/import/tables/PeriodHeaders.h"
#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

/// The largest amount that is printed for a line item.
double sizeOf(const FoundStatement& found)
{
    double largest = 0;
    for (const ReadLine& line : found.reading.lines) {
        for (const CellValue& figure : line.printed.figures)
            largest = std::fmax(largest, line.item && line.printed.isAmount ? std::abs(figure.value) : 0);
    }
    return largest;
}

/// What a first sheet that holds no statement says, as a filing's cover does.
StatedUnit unitOnCover(const Input& input, const std::vector<FoundStatement>& found)
{
    constexpr int rowsOfCover = 100;
    const Grid& cover = input.sheets.front();
    if (std::ranges::any_of(found, [&](const FoundStatement& each) { return each.table->grid == &cover; }))
        return {};
    StatedUnit unit;
    for (int row = 0; row < std::min(cover.rowCount(), rowsOfCover); ++row) {
        if (hasNumbers(cover, row))
            continue;
        for (int column = 0; column < cover.widthOf(row); ++column)
            unit = unit.within(readUnit(cover.textAt(row, column)));
    }
    return unit;
}

void settleCurrency(FoundStatement& found)
{
    QHash<QString, int> uses;
    for (const ReadLine& line : found.reading.lines) {
        if (const StatedUnit unit = readUnit(line.printed.caption);
            unit.scale && !unit.currency.isEmpty() &&
            ++uses[unit.currency] > uses.value(found.unit.currency) && found.table->unit.currency.isEmpty())
            found.unit.currency = unit.currency;
    }
}

Result<void> askAboutNegativeAssets(Source& source, const ImportOptions& options, ImportLog& log)
{
    const auto totals = figuresOf(source, "total_assets");
    const auto current = figuresOf(source, "current_assets");
    const auto noncurrent = figuresOf(source, "noncurrent_assets");
    QStringList periods;
    for (size_t row = 0; row < source.rows.size(); ++row) {
        const double total = totals(row);
        const double parts = addParts(current(row), noncurrent(row));
        if ((isMissing(total) ? parts : total) < 0 && !source.rows[row].isPartYear)
            periods << source.companies[source.rows[row].company] + ' ' + periodName(source.rows[row]);
    }
    log.hasNegativeAssets = !periods.isEmpty() && source.companies.size() == 1;
    // One company's error is no reason to turn away a table of many.
    if (!log.hasNegativeAssets) {
        for (const QString& period : periods)
            log.warn(tr("Total assets are negative, which is probably an error."), period);
        return {};
    }
    if (!options.negativeAssets)
        return Error{{},
                     tr("The total assets of %1 are negative.").arg(periods.front()),
                     tr("Say whether they are right, or have their signs reversed."),
                     Setting::NegativeAssets};
    for (const LineItem& item : lineItems()) {
        if (options.negativeAssets == NegativeAssets::Reverse && item.statement == Statement::Balance &&
            !item.isCredit)
            reverseItem(source, item.id);
    }
    return {};
}

void warnOfSkippedYears(const Source& source, ImportLog& log)
{
    if (source.companies.size() > 1)
        return;
    std::set<int> years;
    for (const CompanyPeriod& row : source.rows) {
        if (!row.isPartYear && row.basis <= Basis::Draft && row.year != noYear)
            years.insert(row.year);
    }
    for (int year = years.empty() ? 0 : *years.begin(); !years.empty() && year < *years.rbegin(); ++year) {
        if (!years.contains(year))
            log.warn(tr("The file skips a year, so the next has nothing to be compared with."),
                     QString::number(year));
    }
}

void warnOfMissingLines(const Source& source, ImportLog& log)
{
    constexpr double materialShare = 0.1;
    if (log.layout != Layout::Statements || source.companies.size() > 1)
        return;
    const auto largestOf = [&](const char* id) {
        const SourceColumn* found = source.find(ColumnKind::Item, id);
        return found ? std::accumulate(found->column.values.begin(), found->column.values.end(), 0.0,
                                       [](double most, double value) { return std::fmax(most, value); })
                     : missing;
    };
    for (const char* id : {"cash", "receivables", "inventory"}) {
        if (largestOf("current_assets") > 0 && isMissing(largestOf(id)))
            log.warn(
                tr("No line matches a main part of current assets. If the company has it, choose its line."),
                findLineItem(id)->name, Setting::Role);
    }
    const double assets = largestOf("total_assets");
    const double revenue = largestOf("revenue");
    for (const ClientLine& line : source.clientLines) {
        const double whole = line.statement == Statement::Balance ? assets : revenue;
        const auto isMaterial = [&](const ClientLine::Amount& amount) {
            return std::abs(amount.value) >= materialShare * whole;
        };
        const bool isUnmatched = !line.item || line.suggestion;
        if (isUnmatched && line.isMoney && !line.isTotal && !line.isChosen &&
            line.statement != Statement::CashFlow && std::ranges::any_of(line.amounts, isMaterial))
            log.warn(tr("A large line has no certain match."), line.caption, Setting::Role);
    }
}

} // namespace

void settleUnits(std::vector<FoundStatement>& found, const Input& input, const ImportOptions& options,
                 ImportLog& log)
{
    constexpr double mostTimesApart = 30; // the square root of a thousand, about
    const StatedUnit cover = unitOnCover(input, found);
    std::map<double, double> sizesByScale;
    for (FoundStatement& each : found) {
        each.unit = each.table->unit.within(cover);
        settleCurrency(each);
        if (const std::optional<double> scale = each.columns.front()->unit.within(each.unit).scale)
            sizesByScale[*scale] = std::max(sizesByScale[*scale], sizeOf(each));
    }
    if (sizesByScale.size() != 1 || options.scale)
        return;
    const auto [scale, size] = *sizesByScale.begin();
    for (FoundStatement& each : found) {
        const bool isAlike = sizeOf(each) < size * mostTimesApart && sizeOf(each) > size / mostTimesApart;
        if (each.columns.front()->unit.within(each.unit).scale || !isAlike)
            continue;
        each.unit.scale = scale;
        if (each.reading.isTitled && scale != 1)
            log.warn(
                tr("A statement states no unit, and was read in %1 as the others are.").arg(scaleName(scale)),
                describe({each.table->grid, each.table->headerRow}), Setting::Scale);
    }
}

Result<void> checkSense(Source& source, const ImportOptions& options, ImportLog& log)
{
    warnOfSkippedYears(source, log);
    warnOfMissingLines(source, log);
    return askAboutNegativeAssets(source, options, log);
}

} // namespace tickmark::importing
