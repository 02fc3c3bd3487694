#include "core/statements/ClientLine.h"

#include "core/statements/Source.h"

#include <algorithm>
#include <climits>
#include <map>
#include <set>

namespace tickmark {
namespace {

using Lines = std::vector<ClientLine>;

/// A line that includes another, and the sign with which it does.
struct Container
{
    int line = 0;
    int sign = 1;
};

std::vector<Container> containersOf(const Lines& lines, int line)
{
    std::vector<Container> containers;
    for (int at = line, sign = 1; lines[at].parent >= 0; at = lines[at].parent) {
        sign *= lines[at].sign;
        containers.push_back({lines[at].parent, sign});
    }
    for (const int other : lines[line].within)
        containers.push_back({other, lines[line].itemSign * lines[other].itemSign});
    return containers;
}

/// Whether a line of `inner` must be taken out of a line of `outer` that includes it.
bool isCountedApart(const LineItem& outer, const LineItem* inner)
{
    return inner && inner != &outer && !outer.isSubtotal && inner->statement == outer.statement &&
           !outer.parts.contains(inner->id);
}

/// A line that goes into an item's figure, added or taken away.
struct Term
{
    int line = 0;
    int sign = 1;
    bool isApart = false; ///< It belongs to another item, and is taken out of a line that includes it.
};

/// The lines of one item, and the lines of other items that lie within them.
class ItemLines
{
public:
    ItemLines(const Source& source, const LineItem& item)
        : m_lines(source.clientLines), m_item(item), m_byRow(source.rows.size())
    {
        for (int line = 0; line < std::ssize(m_lines); ++line) {
            const bool isOwn = m_lines[line].item == &item;
            if (!isOwn && !isCountedApart(item, m_lines[line].item))
                continue;
            std::vector<Container> containers = containersOf(m_lines, line);
            if (!isOwn && std::ranges::none_of(containers, [&](const Container& each) {
                    return m_lines[each.line].item == &item;
                }))
                continue;
            m_containers[line] = std::move(containers);
            for (const ClientLine::Amount& amount : m_lines[line].amounts)
                m_byRow[amount.row].push_back(line);
        }
    }

    /// Those that have an amount in the row, in order.
    [[nodiscard]] const std::vector<int>& presentIn(int row) const { return m_byRow[row]; }

    /// The outermost lines of the best precedence, each followed by the outermost lines of other items within
    /// it.
    [[nodiscard]] std::vector<Term> termsOf(const std::vector<int>& present) const
    {
        std::vector<int> own;
        std::vector<int> others;
        std::ranges::partition_copy(present, std::back_inserter(own), std::back_inserter(others),
                                    [&](int line) { return m_lines[line].item == &m_item; });
        own = withoutThoseWithin(own);
        int best = INT_MAX;
        for (const int line : own)
            best = std::min(best, m_lines[line].precedence);
        std::vector<Term> terms;
        for (const int outer : own) {
            if (m_lines[outer].precedence != best)
                continue;
            terms.push_back({outer, m_lines[outer].itemSign});
            std::vector<int> inner = others;
            std::erase_if(inner, [&](int line) { return signWithin(line, outer) == 0; });
            for (const int line : withoutThoseWithin(inner))
                terms.push_back({line, -m_lines[outer].itemSign * signWithin(line, outer), true});
        }
        return terms;
    }

private:
    /// 0 where the line is not within the other.
    [[nodiscard]] int signWithin(int line, int outer) const
    {
        const std::vector<Container>& containers = m_containers.at(line);
        const auto found = std::ranges::find(containers, outer, &Container::line);
        return found == containers.end() ? 0 : found->sign;
    }

    [[nodiscard]] std::vector<int> withoutThoseWithin(const std::vector<int>& lines) const
    {
        std::vector<int> outer = lines;
        std::erase_if(outer, [&](int line) {
            return std::ranges::any_of(m_containers.at(line), [&](const Container& each) {
                return std::ranges::binary_search(lines, each.line);
            });
        });
        return outer;
    }

    const Lines& m_lines;
    const LineItem& m_item;
    std::vector<std::vector<int>> m_byRow;
    std::map<int, std::vector<Container>> m_containers;
};

ClientLine lineOfColumn(Source& source, const SourceColumn& entry)
{
    const LineItem* item = entry.column.kind == ColumnKind::Item ? findLineItem(entry.column.id) : nullptr;
    ClientLine line{.caption = item ? item->name : entry.column.id,
                    .statement = item ? item->statement : entry.statement,
                    .isMoney = item ? item->measure == Measure::Money : entry.statement != Statement::Other,
                    .item = item};
    const auto firstPlace = qint32(source.places.size());
    source.places += entry.places.isEmpty() ? QStringList{QString()} : entry.places;
    const std::vector<qint32>& fileRows = entry.lineOf.empty() ? source.fileRows : entry.lineOf;
    for (int row = 0; row < std::ssize(source.rows); ++row) {
        if (!isMissing(entry.column.values[row]))
            line.amounts.push_back({row, entry.column.values[row],
                                    firstPlace + (entry.placeOf.empty() ? 0 : entry.placeOf[row]),
                                    fileRows.empty() ? 0 : fileRows[row]});
    }
    return line;
}

/// A debit stays a debit, whichever item it goes to. A line that had no item is taken to be a usual amount of
/// a cost or a liability, whichever way it is printed.
qint8 signFor(const ClientLine& line, const LineItem& item)
{
    if (line.item && (line.item->statement == item.statement || line.item->isFlow == item.isFlow))
        return qint8(line.item->isCredit == item.isCredit ? line.itemSign : -line.itemSign);
    double total = 0;
    for (const ClientLine::Amount& amount : line.amounts)
        total += amount.value;
    const bool isOneSided = item.isCost || (item.statement == Statement::Balance && item.isCredit &&
                                            &item <= findLineItem("total_liabilities"));
    return isOneSided && total < 0 ? -1 : 1;
}

/// A chosen subtotal takes the place of the one that there was. Any other line is added to its item's.
qint32 precedenceFor(const Lines& lines, const LineItem& item)
{
    qint32 best = INT_MAX;
    for (const ClientLine& line : lines)
        best = line.item == &item ? std::min(best, line.precedence) : best;
    return best == INT_MAX ? 0 : best - item.isSubtotal;
}

} // namespace

const ClientLine::Amount* ClientLine::amountIn(int row) const
{
    const auto found = std::ranges::lower_bound(amounts, row, {}, &Amount::row);
    return found != amounts.end() && found->row == row ? &*found : nullptr;
}

SourceColumn sumOfLines(const Source& source, const LineItem& item)
{
    const ItemLines itemLines(source, item);
    SourceColumn sum{.column = {ColumnKind::Item, item.id, std::vector(source.rows.size(), missing)},
                     .placeOf = std::vector<qint32>(source.rows.size())};
    std::vector<Term> terms;
    std::vector<qint32> places;
    std::map<std::vector<qint32>, qint32> placeNumbers;
    for (int row = 0; row < std::ssize(source.rows); ++row) {
        // In a large table, row after row has the same lines.
        if (row == 0 || itemLines.presentIn(row) != itemLines.presentIn(row - 1))
            terms = itemLines.termsOf(itemLines.presentIn(row));
        if (terms.empty())
            continue;
        double& value = sum.column.values[row] = 0;
        places.clear();
        for (const Term& term : terms) {
            const ClientLine::Amount& amount = *source.clientLines[term.line].amountIn(row);
            value += term.sign * amount.value;
            places.push_back(amount.place);
            if (amount.fileRow > 0 && !term.isApart) {
                sum.lineOf.resize(source.rows.size());
                sum.lineOf[row] = amount.fileRow;
            }
        }
        const auto [number, isNew] = placeNumbers.try_emplace(places, qint32(sum.places.size()));
        sum.placeOf[row] = number->second;
        if (!isNew)
            continue;
        sum.places << source.places[places.front()];
        for (size_t term = 1; term < terms.size(); ++term)
            sum.places.last() += (terms[term].isApart ? " − " : " + ") + source.places[places[term]];
    }
    return sum;
}

std::vector<int> countedLines(const Source& source, int row)
{
    const Lines& lines = source.clientLines;
    std::vector<int> mapped;
    std::map<const LineItem*, qint32> best;
    for (int line = 0; line < std::ssize(lines); ++line) {
        if (!lines[line].item || !lines[line].amountIn(row))
            continue;
        mapped.push_back(line);
        const auto entry = best.try_emplace(lines[line].item, lines[line].precedence).first;
        entry->second = std::min(entry->second, lines[line].precedence);
    }
    // A total gives way to the lines of its item that add up to it, and an "of which" line to the whole.
    std::set<int> repeats;
    for (const int line : mapped) {
        for (const Container& container : containersOf(lines, line)) {
            const ClientLine& outer = lines[container.line];
            if (outer.item == lines[line].item && outer.amountIn(row))
                repeats.insert(outer.isTotal ? container.line : line);
        }
    }
    std::erase_if(mapped, [&](int line) {
        return repeats.contains(line) || lines[line].precedence != best[lines[line].item];
    });
    return mapped;
}

void makeLinesOfColumns(Source& source, bool hasItemsToo)
{
    for (const SourceColumn& entry : source.columns) {
        const bool isBareItem =
            hasItemsToo && entry.column.kind == ColumnKind::Item &&
            std::ranges::count(source.clientLines, findLineItem(entry.column.id), &ClientLine::item) == 0;
        if (isBareItem || entry.column.kind == ColumnKind::Unmatched)
            source.clientLines.push_back(lineOfColumn(source, entry));
    }
    std::erase_if(source.columns,
                  [](const SourceColumn& entry) { return entry.column.kind == ColumnKind::Unmatched; });
}

void mapLine(Source& source, int line, const LineItem* item)
{
    Lines& lines = source.clientLines;
    const LineItem* before = lines[line].item;
    const qint32 precedence = item ? precedenceFor(lines, *item) : 0;
    std::set<const LineItem*> changed{before, item};
    for (int each = 0; each < std::ssize(lines); ++each) {
        const std::vector<Container> containers = containersOf(lines, each);
        const bool isBelow = std::ranges::count(containers, line, &Container::line) > 0;
        if (each != line && !(isBelow && before && lines[each].item == before))
            continue;
        // The lines under a subtotal have items of their own.
        const LineItem* given = each == line || !item || !item->isSubtotal ? item : nullptr;
        lines[each].itemSign = given ? signFor(lines[each], *given) : qint8(1);
        lines[each].item = given;
        lines[each].precedence = precedence;
        lines[each].suggestion = nullptr;
        for (const Container& container : containers)
            changed.insert(lines[container.line].item);
    }
    lines[line].isChosen = true;
    changed.erase(nullptr);
    for (const LineItem* each : changed) {
        std::erase_if(source.columns, [&](const SourceColumn& entry) {
            return entry.column.kind == ColumnKind::Item && entry.column.id == each->id;
        });
        if (SourceColumn sum = sumOfLines(source, *each); !sum.places.isEmpty())
            source.columns.push_back(std::move(sum));
    }
}

} // namespace tickmark
