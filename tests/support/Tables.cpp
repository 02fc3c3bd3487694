#include "tests/support/Tables.h"

#include "core/metrics/Intervals.h"
#include "core/support/CsvWriter.h"
#include "tests/support/Checks.h"

#include <QJsonDocument>

namespace tickmark::testing {

Source makeTable(const TableRecipe& recipe)
{
    Source source{.name = "table.csv"};
    for (int column = 0; column < recipe.columns; ++column)
        source.columns.push_back({{ColumnKind::Indicator, QString("x%1").arg(column)}});
    source.columns.push_back({{ColumnKind::Label, "fraud", {}, {"0", "1"}}});
    Random random(recipe.seed);
    for (int company = 0; company < recipe.companies; ++company) {
        source.companies << QString("C%1").arg(company, 4, 10, QChar('0'));
        for (int year = 0; year < recipe.years; ++year) {
            source.rows.push_back({.company = company, .year = 2010 + year});
            const bool isPositive = random.chance(recipe.positiveShare);
            for (int column = 0; column < recipe.columns; ++column) {
                const double value =
                    random.normal(isPositive && column < 2 ? recipe.signal / (column + 1) : 0);
                source.columns[column].column.values.push_back(random.chance(recipe.blankShare) ? missing
                                                                                                : value);
            }
            source.columns.back().column.values.push_back(isPositive);
        }
    }
    return source;
}

AnalysisData analysisDataFrom(std::vector<SourcePtr> sources)
{
    return {std::make_shared<Dataset>(std::move(sources)), Catalogue::builtIn()};
}

AnalysisData analysisDataFrom(Source source)
{
    return analysisDataFrom(std::vector<SourcePtr>{std::make_shared<Source>(std::move(source))});
}

QByteArray tableCsv(const Source& source)
{
    QStringList header{"company", "year"};
    for (const SourceColumn& each : source.columns)
        header << each.column.id;
    CsvWriter csv(header);
    for (size_t row = 0; row < source.rows.size(); ++row) {
        csv << source.companies[source.rows[row].company] << source.rows[row].year;
        for (const SourceColumn& each : source.columns)
            csv << each.column.values[row];
        csv.endRow();
    }
    return csv.take();
}

Method methodFrom(const QByteArray& json)
{
    return must(Method::fromJson(QJsonDocument::fromJson(json).object()));
}

double aucOf(const AnalysisData& analysis, const RunRequest& request)
{
    const Predictions predictions = must(rawPredictions(must(prepareExperiment(analysis, request))));
    return meanSkill(predictions.scores, predictions.labels, predictions.folds).auc.value;
}

} // namespace tickmark::testing
