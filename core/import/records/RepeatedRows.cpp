#include "core/import/records/RepeatedRows.h"

#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

auto keyOf(const Record& record)
{
    const CompanyPeriod& key = record.key;
    return std::tuple(key.company, key.year, key.isPartYear ? key.end : QDate(),
                      key.isPartYear ? key.months : 0);
}

/// Whether `row` has no line item or label that `other` lacks. Without line items, the indicators count.
bool addsNothing(const RecordTable& table, int row, int other)
{
    const bool hasItems = table.has(Role::Kind::Item);
    return std::ranges::all_of(table.columns, [&](const TableColumn& column) {
        const std::string_view text = table.grid->at(row, column.index).text;
        const bool counts = column.role.kind == Role::Kind::Label ||
                            (hasItems ? column.role.item != nullptr : column.holdsFigures());
        return !counts || text.empty() || text == table.grid->at(other, column.index).text;
    });
}

} // namespace

std::vector<size_t> orderByPeriod(const Records& records)
{
    std::vector<size_t> order(records.rows.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(records.rows, {}, keyOf))
        std::ranges::stable_sort(order, {}, [&](size_t row) { return keyOf(records.rows[row]); });
    return order;
}

bool isSamePeriod(const Record& first, const Record& second)
{
    return keyOf(first) == keyOf(second);
}

void dropRepeatedRows(const RecordTable& table, Records& records, ImportLog& log)
{
    if (std::ranges::none_of(table.columns, &TableColumn::holdsFigures))
        return;
    std::set<int> dropped;
    const Record* kept = nullptr;
    for (const size_t index : orderByPeriod(records)) {
        const Record* record = &records.rows[index];
        if (kept && isSamePeriod(*kept, *record) && addsNothing(table, record->line, kept->line))
            dropped.insert(record->line);
        else if (const Record* before = std::exchange(kept, record);
                 before && isSamePeriod(*before, *record) && addsNothing(table, before->line, record->line))
            dropped.insert(before->line);
    }
    for (const int line : dropped) {
        log.skip({table.grid, line}, tr("Repeats another row"));
        log.warn(tr("A row repeats the figures of another, and was skipped."), describe({table.grid, line}));
    }
    std::erase_if(records.rows, [&](const Record& record) { return dropped.contains(record.line); });
}

} // namespace tickmark::importing
