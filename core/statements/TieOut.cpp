#include "core/statements/TieOut.h"

#include "core/support/Parallel.h"
#include "core/support/Text.h"

namespace tickmark {
namespace {

/// An identity with its columns looked up: the left-hand side, and then the terms.
struct Check
{
    const Identity* identity = nullptr;
    std::vector<const Column*> columns;
    const Column* perhaps = nullptr;
};

std::vector<Check> possibleChecks(const Panel& panel)
{
    std::vector<Check> possible;
    for (const Identity& identity : checks()) {
        Check check{&identity,
                    {panel.item(identity.item->id)},
                    identity.perhaps ? panel.item(identity.perhaps->id) : nullptr};
        for (const Identity::Term& term : identity.terms)
            check.columns.push_back(panel.item(term.item->id));
        if (std::ranges::count(check.columns, nullptr) == 0)
            possible.push_back(std::move(check));
    }
    return possible;
}

bool restsOn(const Dataset& data, int row, const Column& figure, const std::vector<const Column*>& others)
{
    const Identity* rule = data.derivationOf(row, figure);
    if (rule && rule->isCashFlow) // made so that it adds up
        return true;
    if (!rule || rule->isSection)
        return false;
    // Most rest on another of the check's figures directly, which is quick to see.
    const auto isAmongOthers = [&](const Identity::Term& term) {
        return std::ranges::count(others, term.item->id, &Column::id) > 0;
    };
    return std::ranges::any_of(rule->terms, isAmongOthers) ||
           std::ranges::any_of(rule->terms, [&](const Identity::Term& term) {
               const Column* part = data.panel().item(term.item->id);
               return part && restsOn(data, row, *part, others);
           });
}

std::optional<TieOut> apply(const Check& check, const Dataset& data, int row, double scale)
{
    if (std::ranges::any_of(check.columns,
                            [&](const Column* column) { return isMissing(column->values[row]); }))
        return std::nullopt;
    double largest = 0;
    for (const Column* column : check.columns) {
        if (restsOn(data, row, *column, check.columns))
            return std::nullopt;
        largest = std::max(largest, std::abs(column->values[row]));
    }
    TieOut result{row, check.identity->name, check.columns.front()->values[row]};
    for (size_t term = 1; term < check.columns.size(); ++term)
        result.computed += check.identity->terms[term - 1].sign * check.columns[term]->values[row];
    // Figures of one statement are rounded alike, so the finest shows the precision of all.
    double allowance = largest;
    for (const Column* column : check.columns)
        allowance = std::min(allowance, roundingAllowance(column->values[row], largest, scale));
    result.tolerance = allowance * double(check.columns.size());
    if (check.perhaps &&
        std::abs(result.difference() - check.perhaps->values[row]) < std::abs(result.difference()))
        result.computed += check.perhaps->values[row];
    return result;
}

std::vector<TieOut> tieOutsOf(const std::vector<Check>& possible, const Dataset& data, int row)
{
    double scale = 1;
    for (const Contribution& from : data.lineage().of(row))
        scale = std::max(scale, data.sources()[from.source]->scale);
    std::vector<TieOut> results;
    for (const Check& check : possible) {
        if (const std::optional<TieOut> result = apply(check, data, row, scale))
            results.push_back(*result);
    }
    for (const Contribution& from : data.lineage().of(row)) {
        if (!from.supplies(Statement::Other) || from.replacedStatements != 0 ||
            from.share == Contribution::Share::Summand)
            continue;
        for (const Footing& footing : data.sources()[from.source]->footings) {
            const QString name =
                footing.row == from.row ? tr("\"%1\" adds up as printed").arg(footing.caption) : QString();
            if (!name.isEmpty() && std::ranges::count(results, name, &TieOut::name) == 0)
                results.push_back({row, name, footing.stated, footing.sum, footing.tolerance});
        }
    }
    return results;
}

} // namespace

std::vector<TieOut> tieOuts(const Dataset& data, int row)
{
    return tieOutsOf(possibleChecks(data.panel()), data, row);
}

TieOutTally tieOutAll(const Dataset& data)
{
    constexpr int blockSize = 2048;
    const std::vector<Check> possible = possibleChecks(data.panel());
    std::vector<TieOutTally> blocks(size_t(data.panel().rowCount() / blockSize) + 1);
    parallelBlocks(data.panel().rowCount(), blockSize, [&](int begin, int end) {
        TieOutTally& block = blocks[begin / blockSize];
        for (int row = begin; row < end; ++row) {
            for (const TieOut& result : tieOutsOf(possible, data, row)) {
                ++block.checked;
                if (!result.ties())
                    block.failures.push_back(result);
            }
        }
    });
    TieOutTally tally;
    for (const TieOutTally& block : blocks) {
        tally.checked += block.checked;
        tally.failures.insert(tally.failures.end(), block.failures.begin(), block.failures.end());
    }
    return tally;
}

} // namespace tickmark
