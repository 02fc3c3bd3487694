#include "core/review/IndustryPercentiles.h"

#include "core/indicators/FormulaResults.h"
#include "core/support/CsvWriter.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonObject>

#include <algorithm>

namespace tickmark {
namespace {

constexpr int fewestCompanies = 15;

QString majorGroup(int sic)
{
    return QString::number(sic / 100).rightJustified(2, '0');
}

QJsonObject industryNotes()
{
    static const QJsonObject notes = jsonResource("benchmarks/industries.json").object();
    return notes;
}

std::vector<PublishedIndustry> readPublished()
{
    const QJsonObject names = industryNotes()["names"].toObject();
    std::vector<PublishedIndustry> industries;
    for (const QString& line :
         QString(resource("benchmarks/percentiles.csv")).split('\n', Qt::SkipEmptyParts).mid(1)) {
        const QStringList fields = line.trimmed().split(',');
        if (industries.empty() || industries.back().id != fields[0])
            industries.push_back({fields[0], translatedText(names, qPrintable(fields[0]))});
        const Quartiles quartiles{fields[4].toDouble(), fields[5].toDouble(), fields[6].toDouble(),
                                  fields[2].toInt()};
        industries.back().ratios[fields[1]] = {quartiles, fields[3]};
        industries.back().companies = std::max(industries.back().companies, quartiles.count);
    }
    return industries;
}

QStringList comparableRatios(const ReviewContext& context)
{
    QStringList ids;
    for (const Indicator& indicator : context.catalogue().indicators()) {
        if (indicator.kind == IndicatorKind::Ratio && !indicator.dependsOnCurrency() && !indicator.isCustom &&
            indicator.unit != Unit::Whole)
            ids << indicator.id;
    }
    for (const Analytic& analytic : context.analytics()) {
        if (analytic.hasExpectation() && !ids.contains(analytic.peers.rate))
            ids << analytic.peers.rate;
    }
    return ids;
}

void writeRatio(CsvWriter& csv, const QString& group, const QString& id, const std::vector<double>& column,
                const std::vector<int>& rows, const Panel& panel)
{
    std::map<int, int> latestRows;
    for (const int row : rows) {
        if (!isMissing(column[row]))
            latestRows[panel.row(row).company] = row;
    }
    if (std::ssize(latestRows) < fewestCompanies)
        return;
    std::vector<double> values;
    std::vector<int> years;
    for (const auto& [company, row] : latestRows) {
        values.push_back(column[row]);
        years.push_back(panel.row(row).year);
    }
    const Quartiles quartiles = Quartiles::of(std::move(values), fewestCompanies);
    const auto [first, last] = std::ranges::minmax(years);
    csv << group << id << double(quartiles.count)
        << (first == last ? QString::number(first) : QString("%1-%2").arg(first).arg(last));
    for (const double value : {quartiles.lower, quartiles.median, quartiles.upper})
        csv << QString::number(value, 'g', 4).toDouble();
    csv.endRow();
}

} // namespace

Quartiles Quartiles::of(std::vector<double> values, int fewest)
{
    std::erase_if(values, isMissing);
    if (std::ssize(values) < fewest)
        return {.count = int(values.size())};
    std::ranges::sort(values);
    return {quantile(values, 0.25), quantile(values, 0.5), quantile(values, 0.75), int(values.size())};
}

const std::vector<PublishedIndustry>& publishedIndustries()
{
    static const std::vector<PublishedIndustry> industries = readPublished();
    return industries;
}

const PublishedIndustry& publishedIndustry(const QString& id, const QString& sic)
{
    const std::optional<int> code = sicCode(sic);
    const auto found = std::ranges::find(publishedIndustries(), id.isEmpty() && code ? majorGroup(*code) : id,
                                         &PublishedIndustry::id);
    return found == publishedIndustries().end() ? publishedIndustries().front() : *found;
}

QString industryName(const QString& industry)
{
    const std::optional<int> code = sicCode(industry);
    const QString group =
        code ? translatedText(industryNotes()["names"].toObject(), qPrintable(majorGroup(*code))) : QString();
    return group.isEmpty() ? industry : tr("%1 (SIC %2)").arg(group, industry);
}

QString publishedCredit()
{
    return translatedText(industryNotes(), "credit");
}

Result<QByteArray> computeIndustryPercentiles(const ReviewContext& context)
{
    const Panel& panel = context.panel();
    const RowFacts facts(panel);
    const QJsonObject names = industryNotes()["names"].toObject();
    std::vector<int> nonFinancial;
    std::map<QString, std::vector<int>> groups;
    for (int row = 0; row < panel.rowCount(); ++row) {
        const std::optional<int> code = sicCode(facts.industry(row));
        if (code && names.contains(majorGroup(*code)))
            groups[majorGroup(*code)].push_back(row);
        if (code && !facts.isFinancial(row))
            nonFinancial.push_back(row);
    }
    if (groups.empty())
        return Error{.problem = tr("No company has a SIC code as its industry."),
                     .remedy = tr("Import the column of codes with the role \"industry\".")};

    const QStringList ids = comparableRatios(context);
    const auto columns = computeColumns(panel, context.catalogue().graph(), context.catalogue().nodesOf(ids));
    CsvWriter csv(
        {"industry", "indicator", "companies", "years", "lower_quartile", "median", "upper_quartile"});
    const auto writeGroup = [&](const QString& group, const std::vector<int>& rows) {
        for (int index = 0; index < ids.size(); ++index)
            writeRatio(csv, group, ids[index], columns[index], rows, panel);
    };
    writeGroup("all", nonFinancial);
    for (const auto& [group, rows] : groups)
        writeGroup(group, rows);
    return csv.take();
}

} // namespace tickmark
