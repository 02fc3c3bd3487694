#include "core/statements/Books.h"

#include "core/support/Text.h"

#include <QSet>

#include <list>
#include <set>

namespace tickmark {
namespace {

using Share = Contribution::Share;

int depthOf(const Source& source, const ClientLine& line)
{
    int depth = 0;
    for (int parent = line.parent; parent >= 0; parent = source.clientLines[parent].parent)
        ++depth;
    return depth;
}

/// The lines of one source's row, each with one entry.
std::vector<BookLine> linesOfSource(const Source& source, int row)
{
    std::vector<BookLine> lines;
    QSet<const LineItem*> itemsWithLines;
    const std::vector<int> counted = countedLines(source, row);
    for (int index = 0; index < std::ssize(source.clientLines); ++index) {
        const ClientLine& line = source.clientLines[index];
        if (line.item)
            itemsWithLines << line.item;
        if (const ClientLine::Amount* amount = line.amountIn(row))
            lines.push_back({.caption = line.caption,
                             .code = line.code,
                             .statement = line.statement,
                             .depth = depthOf(source, line),
                             .isTotal = line.isTotal,
                             .isMoney = line.isMoney,
                             .item = line.item,
                             .suggestion = line.suggestion,
                             .isChosen = line.isChosen,
                             .entries = {{line.itemSign * amount->value + 0.0, source.describe(*amount),
                                          std::ranges::binary_search(counted, index)}}});
    }
    for (const SourceColumn& entry : source.columns) {
        const LineItem* item =
            entry.column.kind == ColumnKind::Item ? findLineItem(entry.column.id) : nullptr;
        if (item && !itemsWithLines.contains(item) && !isMissing(entry.column.values[row]))
            lines.push_back({.caption = item->name,
                             .statement = item->statement,
                             .isTotal = item->isSubtotal,
                             .isMoney = item->measure == Measure::Money,
                             .item = item,
                             .entries = {{entry.column.values[row], source.describe(entry, row), true}}});
    }
    return lines;
}

/// Gathers lines by statement and caption. One that is new goes after the line that it followed.
class LineList
{
public:
    explicit LineList(size_t entryCount) : m_entryCount(entryCount) {}

    /// `take` is given the place for each line's entries, and the entry that the line brings.
    template <typename Take>
    void merge(const std::vector<BookLine>& lines, const Take& take)
    {
        auto next = m_lines.begin();
        for (const BookLine& line : lines) {
            const auto [known, isNew] = m_index.try_emplace({line.statement, line.caption});
            if (isNew) {
                known->second = m_lines.insert(next, line);
                known->second->entries.assign(m_entryCount, {});
            }
            next = std::next(known->second);
            take(known->second->entries, line.entries.front());
        }
    }

    [[nodiscard]] std::vector<BookLine> lines() const { return {m_lines.begin(), m_lines.end()}; }

private:
    size_t m_entryCount;
    std::list<BookLine> m_lines;
    std::map<std::pair<Statement, QString>, std::list<BookLine>::iterator> m_index;
};

bool holdsFlows(Statement statement)
{
    return statement == Statement::Income || statement == Statement::CashFlow;
}

/// Each statement comes whole from the first source that has it, or else is added up from shorter periods.
std::vector<BookLine> linesOfRow(const Dataset& data, int row)
{
    std::vector<BookLine> lines;
    std::set<Statement> taken;
    const auto take = [&](std::vector<BookLine> offered, const auto& isWanted) {
        std::erase_if(offered, [&](const BookLine& line) {
            return taken.contains(line.statement) || !isWanted(line.statement);
        });
        for (BookLine& line : offered) {
            taken.insert(line.statement);
            lines.push_back(std::move(line));
        }
    };
    // A table's few columns give way to the client's own statements.
    std::vector<Contribution> contributions(data.lineage().of(row).begin(), data.lineage().of(row).end());
    std::ranges::stable_partition(contributions, [&](const Contribution& from) {
        return !data.sources()[from.source]->filings.empty();
    });
    for (const Contribution& from : contributions) {
        if (from.share != Share::Summand)
            take(linesOfSource(*data.sources()[from.source], from.row), [&](Statement statement) {
                return from.supplies(statement) && (from.share == Share::Whole || !holdsFlows(statement));
            });
    }

    LineList sums(1);
    for (const int summand : data.summandsOf(row)) {
        sums.merge(linesOfRow(data.summandData(), summand), [&](std::vector<BookLine::Entry>& sum,
                                                                const BookLine::Entry& entry) {
            sum[0] = {(isMissing(sum[0].value) ? 0 : sum[0].value) + entry.value,
                      tr("Added up from %1 periods").arg(data.summandsOf(row).size()), entry.isCounted};
        });
    }
    std::vector<BookLine> added = sums.lines();
    std::erase_if(added,
                  [](const BookLine& line) { return !line.isMoney || (line.item && !line.item->isFlow); });
    take(std::move(added), holdsFlows);

    const int months = data.panel().row(row).annualisedFrom;
    for (BookLine& line : lines) {
        if (months > 0 && line.isMoney && (line.item ? line.item->isFlow : holdsFlows(line.statement)))
            line.entries[0].value *= double(monthsInYear) / months;
    }
    return lines;
}

} // namespace

std::vector<BookLine> booksOf(const Dataset& data, std::span<const int> rows)
{
    LineList list(rows.size());
    // The latest period sets the order and the mapping.
    for (size_t index = rows.size(); index-- > 0;)
        list.merge(linesOfRow(data, rows[index]),
                   [&](std::vector<BookLine::Entry>& entries, const BookLine::Entry& entry) {
                       entries[index] = entry;
                   });
    std::vector<BookLine> lines = list.lines();
    std::ranges::stable_sort(lines, {}, &BookLine::statement);
    return lines;
}

} // namespace tickmark
