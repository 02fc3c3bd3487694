#include "core/import/tables/PrintedLines.h"

#include "core/import/meanings/Dictionary.h"
#include "core/import/tables/PeriodHeaders.h"

#include <array>

namespace tickmark::importing {
namespace {

constexpr std::array statements{Statement::Income, Statement::Balance, Statement::CashFlow};
using Scores = std::array<double, statements.size()>;

QString codeOf(const PrintedTable& table, int row, const QString& caption)
{
    static const QRegularExpression number(R"(^\d[\d.-]{2,}(?=\s|$))");
    const int column = table.captionSpot(row).column;
    const QString before =
        column > 0 && column <= table.columns.front().index ? table.grid->textAt(row, column - 1) : QString();
    return number.match(before.isEmpty() ? caption : before).captured();
}

bool holdsAmounts(const PrintedLine& line)
{
    const bool hasPercents = std::ranges::count(line.figures, CellValue::Kind::Percent, &CellValue::kind) > 0;
    const LineItem* item = matchCaption(line.caption).item;
    if (hasPercents || (item && item->measure != Measure::Money))
        return false;
    // "Gross margin" is an amount in some statements and a ratio in others.
    if (item && says("not_amount", line.caption + '\n' + line.heading))
        return std::ranges::any_of(line.figures,
                                   [](const CellValue& each) { return std::abs(each.value) > 1; }) &&
               !says("per_share", line.caption);
    return item || !(says("not_amount", line.caption) || says("not_amount", line.heading));
}

std::vector<PrintedLine> readLines(const PrintedTable& table, const Columns& columns, NumberFormat format)
{
    std::vector<PrintedLine> lines;
    QString heading;
    QStringList headings;
    for (const int row : table.rows) {
        const QString caption = table.captionAt(row);
        const auto isBlank = [&](const PeriodColumn& column) {
            return table.grid->at(row, table.figureSpot(row, column).column).isEmpty();
        };
        if (std::ranges::all_of(table.columns, isBlank)) {
            // "Basic" and "Diluted" stand within "Earnings per share".
            if (!caption.isEmpty() &&
                !(says("per_share", heading) && !caption.contains(' ') && !namesLine(caption)))
                heading = caption;
            if (!caption.isEmpty())
                headings << caption;
            continue;
        }
        PrintedLine line{row, caption, codeOf(table, row, caption), heading};
        for (const PeriodColumn* column : columns)
            line.figures.push_back(table.figureAt(row, *column, format));
        const auto isBroken = [&](const PeriodColumn* column) {
            return table.grid->at(row, column->index).text.starts_with('#');
        };
        if (std::ranges::none_of(columns, isBroken) &&
            std::ranges::all_of(line.figures, [](const CellValue& each) { return isMissing(each.value); }))
            continue;
        line.headings = std::exchange(headings, {});
        line.isAmount = holdsAmounts(line);
        lines.push_back(std::move(line));
    }
    return lines;
}

/// How far a line's words point to each statement.
Scores scoresOf(const PrintedLine& line)
{
    constexpr double ofTotal = 2;
    constexpr double ofDetail = 1;
    constexpr double ofEcho = 0.8; // a cash flow statement repeats the profit, and names working capital
    Scores scores{};
    double& cashFlow = scores[size_t(Statement::CashFlow)];
    if (says("cash_flow_words", line.headings.join('\n') + '\n' + line.caption))
        cashFlow += ofTotal;
    const LineItem* item = matchCaption(line.caption).item;
    if (!item || item->statement == Statement::Other || !line.isAmount)
        return scores;
    const bool isEchoed = item->statement != Statement::CashFlow &&
                          (!item->isTotal || item->id == "net_income" || item->id == "pretax_income" ||
                           item->id == "operating_income");
    scores[size_t(item->statement)] += isEchoed || !item->isTotal ? ofDetail : ofTotal;
    cashFlow += isEchoed ? ofEcho : 0;
    return scores;
}

/// The likeliest statement of each line, where a change of statement has a cost (Viterbi's algorithm).
std::vector<Statement> statementsOf(const std::vector<PrintedLine>& lines, std::optional<Statement> titledAs)
{
    constexpr double bonusOfTitle = 0.25;
    const double costOfChange = titledAs ? 4.5 : 1.9;
    Scores best{};
    if (titledAs)
        best[size_t(*titledAs)] = costOfChange;
    std::vector<std::array<size_t, statements.size()>> before(lines.size());
    for (size_t line = 0; line < lines.size(); ++line) {
        const Scores own = scoresOf(lines[line]);
        // Where the captions leave it open, the change comes at a heading or after a gap.
        const bool isAfterBreak =
            !lines[line].headings.isEmpty() || (line > 0 && lines[line].row > lines[line - 1].row + 1);
        const auto leader = size_t(std::ranges::max_element(best) - best.begin());
        const double afterChange = best[leader] - costOfChange + (isAfterBreak ? 0.5 : 0);
        for (size_t each = 0; each < statements.size(); ++each) {
            before[line][each] = best[each] >= afterChange ? each : leader;
            best[each] = std::max(best[each], afterChange) + own[each] +
                         (titledAs == statements[each] ? bonusOfTitle : 0);
        }
    }
    std::vector<Statement> found(lines.size());
    auto at = size_t(std::ranges::max_element(best) - best.begin());
    for (size_t line = lines.size(); line-- > 0; at = before[line][at])
        found[line] = statements[at];
    return found;
}

} // namespace

std::vector<LineRun> readLineRuns(const PrintedTable& table, const Columns& columns, NumberFormat format)
{
    std::vector<PrintedLine> lines = readLines(table, columns, format);
    const std::vector<Statement> found = statementsOf(lines, table.titledAs);
    std::vector<LineRun> runs;
    for (size_t line = 0; line < lines.size(); ++line) {
        if (runs.empty() || runs.back().statement != found[line])
            runs.push_back({.statement = found[line], .isTitled = table.titledAs == found[line]});
        runs.back().lines.push_back(std::move(lines[line]));
    }
    return runs;
}

} // namespace tickmark::importing
