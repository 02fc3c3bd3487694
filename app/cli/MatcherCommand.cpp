#include "app/cli/Command.h"
#include "core/import/Input.h"
#include "core/import/meanings/CaptionMatcher.h"
#include "core/import/meanings/Dictionary.h"

#include <QJsonDocument>

#include <ranges>

namespace tickmark::cli {
namespace {

using namespace importing;

Outcome fitMatcher(const QCommandLineParser& parser)
{
    const QStringList columns{"statement", "caption", "concept", "filings"};
    const QMap<QString, Statement> statements{
        {"IS", Statement::Income}, {"BS", Statement::Balance}, {"CF", Statement::CashFlow}};
    TRY_ASSIGN(const std::vector<InputPtr> inputs, loadFile(parser.positionalArguments().first()));
    const std::vector<Grid>& sheets = inputs.front()->sheets;
    const auto isHeaded = [&](int column) { return sheets.front().textAt(0, column) == columns[column]; };
    if (sheets.empty() || !std::ranges::all_of(std::views::iota(0, int(columns.size())), isHeaded))
        return Error{
            inputs.front()->name, tr("The table must have the columns %1.").arg(columns.join(", ")), {}};
    const Grid& table = sheets.front();
    std::vector<CaptionMatcher::Example> examples;
    for (int row = 1; row < table.rowCount(); ++row) {
        const Statement statement = statements.value(table.textAt(row, 0), Statement::Other);
        const LineItem* item = matchConcept(table.textAt(row, 2)).item;
        const bool belongs =
            item && (item->statement == statement ||
                     (statement == Statement::CashFlow && holds(Section::OperatingFlows, *item)));
        examples.push_back({statement, table.textAt(row, 1), belongs ? item : nullptr,
                            std::max(1, table.textAt(row, 3).toInt())});
    }
    print(QJsonDocument(CaptionMatcher::fit(examples).toJson()).toJson());
    return {};
}

} // namespace

Command matcherCommand()
{
    return {.name = "matcher",
            .summary = tr("Fit the caption matcher to a table of captions and their concepts, and print it."),
            .arguments = {"FILE"},
            .run = fitMatcher};
}

} // namespace tickmark::cli
