#include "core/import/layouts/BlockLines.h"

#include "core/import/Titles.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Lines = std::vector<PrintedLine>;

bool isHeading(const PrintedLine& line)
{
    return line.figures.empty();
}

bool isItem(const PrintedLine& line, const char* id)
{
    return !isHeading(line) && line.line.match.item && line.line.match.item->id == QLatin1String(id);
}

Lines::iterator findItem(Lines& lines, const char* id)
{
    return std::ranges::find_if(lines, [&](const PrintedLine& line) { return isItem(line, id); });
}

Lines readRows(const Block& block, const std::vector<const PeriodColumn*>& columns, NumberFormat format)
{
    static const QRegularExpression notAmount = caseless(
        R"(\bper\b.*\bshare|\beps\b|%|\b(?:ratio|growth|yield|days|number|shares outstanding|average shares|in shares)\b|(?<!exchange )\brate$|\w margin$|每股|(?<!汇)率)");
    Lines lines;
    QString heading;
    for (const int row : block.rows) {
        PrintedLine line{row, block.captionAt(row), heading};
        for (const PeriodColumn* column : columns)
            line.figures.push_back(
                readFigure(block.grid->at(row, block.figureSpot(row, *column).column), format));
        const auto isBlank = [&](const PeriodColumn& column) {
            return block.grid->at(row, block.figureSpot(row, column).column).isEmpty();
        };
        if (std::ranges::all_of(block.columns, isBlank)) {
            line.figures.clear();
            // "Basic" and "Diluted" stand within "Earnings per share".
            heading = heading.contains(notAmount) && !line.caption.contains(' ') ? heading : line.caption;
        }
        line.isAmount = !line.caption.contains(notAmount) &&
                        !(line.heading.contains(notAmount) && !matchCaption(line.caption).item) &&
                        std::ranges::count(line.figures, Figure::Kind::Percent, &Figure::kind) == 0;
        if (!isHeading(line) || !line.caption.isEmpty())
            lines.push_back(std::move(line));
    }
    return lines;
}

/// What a line adds to a total in one column.
double termOf(const PrintedLine& line, size_t column)
{
    static const QRegularExpression less = caseless(R"(^(?:less\b|减))");
    const double value = line.figures[column].value;
    return isMissing(value) ? 0 : line.caption.contains(less) ? -std::abs(value) : value;
}

/// The run of `open` lines, counted from the last, whose sum is the total in at least half of the columns.
std::optional<PrintedSum> findSum(const Lines& lines, const std::vector<size_t>& open, size_t total)
{
    constexpr int longestRun = 80;
    const std::vector<Figure>& stated = lines[total].figures;
    PrintedSum run{total, std::vector(stated.size(), 0.0)};
    std::optional<PrintedSum> best;
    int bestAgreeing = 0;
    std::vector parts(stated.size(), 0);
    for (auto term = open.rbegin(); term != open.rend() && run.terms < longestRun; ++term) {
        ++run.terms;
        run.isEvident = false;
        int given = 0;
        int agreeing = 0;
        for (size_t column = 0; column < stated.size(); ++column) {
            run.sums[column] += termOf(lines[*term], column);
            const double size = std::abs(stated[column].value);
            given += size > 0;
            parts[column] += termOf(lines[*term], column) != 0;
            const bool agrees = size > 0 && std::abs(run.sums[column] - stated[column].value) <=
                                                std::min(size / 500, run.terms / 2.0);
            agreeing += agrees;
            run.isEvident |= agrees && parts[column] > 1;
        }
        if (2 * agreeing >= given && agreeing > bestAgreeing) {
            best = run;
            bestAgreeing = agreeing;
        }
    }
    return best;
}

/// A total of the lines under its own heading must add up, even where it does in no column.
std::optional<PrintedSum> sumUnderHeading(const Lines& lines, const std::vector<size_t>& open, size_t total)
{
    static const QRegularExpression breakdown = caseless("of which|total|gross|, net of|其中|小计");
    const PrintedLine& line = lines[total];
    const LineItem* item = matchCaption(line.caption, {Statement::Balance}).item;
    if (!item || !item->id.startsWith("current_") ||
        matchCaption(line.heading, {Statement::Balance}).item != item)
        return std::nullopt;
    PrintedSum run{total, std::vector(line.figures.size(), 0.0)};
    for (auto term = open.rbegin(); term != open.rend() && lines[*term].heading == line.heading;
         ++term, ++run.terms) {
        if (lines[*term].caption.contains(breakdown))
            return std::nullopt;
        for (size_t column = 0; column < run.sums.size(); ++column)
            run.sums[column] += termOf(lines[*term], column);
    }
    return run.terms > 1 ? std::optional(run) : std::nullopt;
}

/// A total stands for its lines in the totals that follow. One with no caption takes its heading's.
std::vector<PrintedSum> findSums(Lines& lines)
{
    static const QRegularExpression totalWords =
        caseless(R"(^(?:sub-?)?total\b|^net\b|\bnet$|合计|总计|小计)");
    std::vector<PrintedSum> sums;
    std::vector<size_t> open;
    for (size_t index = 0; index < lines.size(); ++index) {
        PrintedLine& line = lines[index];
        if (isHeading(line) || !line.isAmount)
            continue;
        const LineItem* item = matchCaption(line.caption).item;
        const bool isUnnamed = line.caption.isEmpty() || isWord("total", line.caption);
        if (isUnnamed || line.caption.contains(totalWords) || (item && item->isTotal)) {
            std::optional<PrintedSum> sum = findSum(lines, open, index);
            if (sum && isUnnamed && lines[open[open.size() - size_t(sum->terms)]].heading == line.heading &&
                !line.heading.isEmpty())
                line.caption = line.heading;
            if (sum || (sum = sumUnderHeading(lines, open, index))) {
                open.resize(open.size() - size_t(sum->terms));
                if (sum->isEvident)
                    sums.push_back(std::move(*sum));
            }
        }
        open.push_back(index);
    }
    return sums;
}

/// In a block of several statements, a line takes the statement that its matched neighbours agree on.
std::vector<std::optional<Statement>> localStatements(const Lines& lines)
{
    static const QRegularExpression activities =
        caseless("(?:operating|investing|financing) activities|活动产生的现金流量");
    std::vector<const LineItem*> totals;
    for (const PrintedLine& line : lines) {
        const LineItem* item = matchCaption(line.caption).item;
        totals.push_back(item && item->isTotal ? item : nullptr);
    }
    std::vector<std::optional<Statement>> statements(lines.size());
    std::optional<Statement> before;
    for (size_t index = 0; index < lines.size(); ++index) {
        const auto next = std::find_if(totals.begin() + qsizetype(index), totals.end(), std::identity());
        if (lines[index].heading.contains(activities) &&
            (!totals[index] || totals[index]->id == "net_income"))
            statements[index] = Statement::CashFlow;
        else if (!totals[index] && next != totals.end() && before == (*next)->statement)
            statements[index] = before;
        before = totals[index] ? std::optional(totals[index]->statement) : before;
    }
    return statements;
}

/// Headings open sections and totals close them. Where totals come before their parts, position says nothing.
std::vector<Section> sectionsOf(Lines& lines)
{
    using enum Section;
    static const std::map<QString, Section> opened{{"current_assets", CurrentAssets},
                                                   {"noncurrent_assets", NoncurrentAssets},
                                                   {"current_liabilities", CurrentLiabilities},
                                                   {"noncurrent_liabilities", NoncurrentLiabilities},
                                                   {"total_assets", Assets},
                                                   {"total_liabilities", Liabilities},
                                                   {"equity", Equity},
                                                   {"total_equity", Equity}};
    std::vector<Section> sections(lines.size(), None);
    if (findItem(lines, "total_assets") < findItem(lines, "current_assets") &&
        findItem(lines, "current_assets") != lines.end())
        return sections;
    std::set<Section> closed;
    Section current = None;
    for (size_t index = 0, start = 0; index < lines.size(); ++index) {
        const LineItem* item = lines[index].line.match.item;
        const auto named = item ? opened.find(item->id) : opened.end();
        if (named == opened.end()) {
            sections[index] = current;
            continue;
        }
        const Section section = named->second;
        const bool isCurrent = section == CurrentAssets || section == CurrentLiabilities;
        if (isHeading(lines[index])) {
            current = section;
        } else {
            if (isCurrent && (current == None || current == Assets || current == Liabilities))
                std::fill(sections.begin() + qsizetype(start), sections.begin() + qsizetype(index), section);
            const Section following = section == CurrentAssets ? NoncurrentAssets : NoncurrentLiabilities;
            // British accounts put fixed assets first, and creditors straight after current assets.
            const bool isLast = closed.contains(following) ||
                                (section == CurrentAssets && findItem(lines, "total_assets") == lines.end());
            current = isCurrent && !isLast ? following : None;
        }
        closed.insert(section);
        start = index + 1;
    }
    return sections;
}

CaptionMatch matchInContext(const PrintedLine& line, CaptionContext context, bool isContextSure)
{
    static const QRegularExpression leadsOn = caseless(R"(attributable to:?$|per (?:\w+ )?share)");
    if (line.heading.contains(leadsOn)) {
        const CaptionMatch joined = matchCaption(line.heading + ' ' + line.caption, context);
        if (joined.item || line.heading.contains("comprehensive", Qt::CaseInsensitive) ||
            (!line.caption.contains(leadsOn) && line.heading.contains("per ")))
            return joined;
    }
    CaptionMatch match = matchCaption(line.caption, context);
    if (!match.item && !isContextSure && context.statement != Statement::CashFlow)
        match = matchCaption(line.caption);
    const bool isRatio = std::ranges::count(line.figures, Figure::Kind::Percent, &Figure::kind) > 0 ||
                         (!line.isAmount && std::ranges::none_of(line.figures, [](const Figure& each) {
                             return std::abs(each.value) > 1;
                         }));
    return match.item && match.item->measure == Measure::Money && isRatio ? CaptionMatch() : match;
}

/// "Total stockholders' equity" straight after the minority's line includes it.
void settleEquity(Lines& lines)
{
    const auto minority = findItem(lines, "minority_interest");
    if (minority != lines.end() && std::next(minority) != lines.end() &&
        isItem(*std::next(minority), "equity") && findItem(lines, "total_equity") == lines.end())
        std::next(minority)->line.match.item = findLineItem("total_equity");
}

/// Of several lines for revenue, as "Sales" within "Total income", gross profit shows which is the whole.
void settleRevenue(Lines& lines)
{
    const auto cost = findItem(lines, "cost_of_sales");
    const auto profit = findItem(lines, "gross_profit");
    for (PrintedLine& line : lines) {
        if (cost != lines.end() && profit != lines.end() && isItem(line, "revenue") &&
            std::abs(line.figures[0].value - std::abs(cost->figures[0].value) - profit->figures[0].value) <=
                1e-6 * line.figures[0].value)
            line.line.match.rank = 0;
    }
}

/// "Net income attributable to Acme" may be the parent's share or some other holders'. It is taken as the
/// parent's where it differs from net income by the minority's share.
void settleParentIncome(Lines& lines)
{
    static const QRegularExpression attributed =
        caseless(R"(^net .*attributable to (?!.*(?:non-?controlling|minority)))");
    const auto whole = findItem(lines, "net_income");
    const auto minority = findItem(lines, "minority_income");
    const auto share = std::ranges::find_if(lines, [](const PrintedLine& line) {
        return !isHeading(line) && line.isAmount && !line.line.match.item &&
               line.caption.contains(attributed);
    });
    if (share == lines.end())
        return;
    bool ties = whole == lines.end() || minority != lines.end();
    for (size_t column = 0; ties && whole != lines.end() && column < share->figures.size(); ++column)
        ties = !(std::abs(std::abs(whole->figures[column].value - share->figures[column].value) -
                          std::abs(minority->figures[column].value)) > 1.5);
    if (ties)
        share->line.match = {.item = findLineItem("net_income"), .certainty = Certainty::Likely};
    else
        share->line.mapping.note = parentIncomeNote();
}

} // namespace

QString parentIncomeNote()
{
    return tr("May be the parent's share of net income");
}

BlockLines readLines(const Block& block, const std::vector<const PeriodColumn*>& columns,
                     std::optional<Statement> statement, NumberFormat format, const Roles& roles)
{
    BlockLines read{readRows(block, columns, format)};
    Lines& lines = read.lines;
    read.sums = findSums(lines);
    const auto statements = statement ? std::vector(lines.size(), statement) : localStatements(lines);
    for (size_t index = 0; index < lines.size(); ++index)
        lines[index].line.match = matchCaption(lines[index].caption, {statements[index]});
    const std::vector<Section> sections = sectionsOf(lines);
    for (size_t index = 0; index < lines.size(); ++index)
        lines[index].line.match =
            matchInContext(lines[index], {statements[index], sections[index]}, statement.has_value());
    settleEquity(lines);
    settleRevenue(lines);
    settleParentIncome(lines);
    QHash<QString, int> uses;
    for (size_t index = 0; index < lines.size(); ++index) {
        PrintedLine& printed = lines[index];
        if (isHeading(printed))
            continue;
        // Each line needs a name of its own, for the user to choose its role by.
        const QString caption = printed.caption.isEmpty() ? tr("(no caption)") : printed.caption;
        const int use = ++uses[caption];
        printed.line.mapping.caption = use == 1 ? caption : QString("%1 (%2)").arg(caption).arg(use);
        printed.line.mapping.spot = block.captionSpot(printed.row);
        printed.line.statement =
            printed.isAmount ? statements[index].value_or(Statement::Income) : Statement::Other;
        printed.line.decide(roles, statement);
    }
    return read;
}

} // namespace tickmark::importing
