#include "core/import/choice/Totals.h"

#include "core/import/meanings/Meanings.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

constexpr double leastLikelihoodOfTotal = 0.7;

CaptionMatch likely(const char* id)
{
    return {.item = findLineItem(id), .certainty = Certainty::Likely};
}

/// The line that a total's group begins with.
int firstLeafOf(const ReadStatement& reading, int total)
{
    while (reading.lines[total].isTotal())
        total = reading.lines[total].node.terms.front();
    return total;
}

/// The heading that a total closes: of those above its first line, the one after its inner totals have had
/// theirs.
QString headingOf(const ReadStatement& reading, int total)
{
    const int first = firstLeafOf(reading, total);
    QStringList headings = reading.lines[first].printed.headings;
    const bool passesHeading =
        std::any_of(reading.lines.begin() + std::min(first, total) + 1, reading.lines.begin() + total + 1,
                    [](const ReadLine& each) { return !each.printed.headings.isEmpty(); });
    if (reading.lines[first].node.parent == total && !passesHeading)
        return headings.value(headings.size() - 1);
    return headings.size() > 1 ? headings.front() : QString();
}

/// What a balance sheet's total must be, from what adds up to it.
CaptionMatch meaningOfTerms(const ReadStatement& reading, int total)
{
    const auto has = [&](const char* id) { return reading.holdsBelow(total, id); };
    const auto isAdded = [&](int term) {
        return reading.lines[term].node.sign > 0 && reading.lines[term].sum() >= 0;
    };
    const bool hasFixed = has("ppe_net") || has("noncurrent_assets") || has("intangibles");
    const bool hasCurrent =
        has("current_assets") ||
        (has("cash") && (has("receivables") || has("inventory") || has("other_current_assets")));
    const bool hasClaims = has("payables") || has("current_liabilities") || has("total_liabilities");
    const bool hasEquity =
        has("share_capital") || has("retained_earnings") || has("equity") || has("total_equity");
    // The two sides of a balance sheet end in the same figure.
    const auto isOtherSide = [&](const ReadLine& other) {
        return &other != &reading.lines[total] && other.node.parent < 0 && other.isTotal() &&
               other.sum() == reading.lines[total].sum() && !other.match.is("total_equity");
    };
    const bool isSide =
        reading.lines[total].node.parent < 0 && std::ranges::any_of(reading.lines, isOtherSide);
    if (hasEquity)
        return likely(hasClaims || isSide ? "liabilities_and_equity" : "total_equity");
    if (isSide && !hasClaims && (hasFixed || hasCurrent))
        return likely("total_assets");
    if (!std::ranges::all_of(reading.lines[total].node.terms, isAdded))
        return {};
    if (hasClaims)
        return has("long_term_debt") || has("current_liabilities") || has("total_liabilities") ||
                       reading.lines[total].node.parent < 0
                   ? CaptionMatch()
                   : likely("current_liabilities");
    if (hasCurrent && !(has("current_assets") && !hasFixed))
        return likely(hasFixed ? "total_assets" : "current_assets");
    return has("ppe_net") && has("intangibles") ? likely("noncurrent_assets") : CaptionMatch();
}

/// Whether a total adds up the first lines of its statement, none of them a cost or a profit.
bool opensWithIncome(const ReadStatement& reading, int total)
{
    return firstLeafOf(reading, total) == 0 &&
           std::ranges::all_of(reading.lines[total].node.terms, [&](int term) {
               const ReadLine& line = reading.lines[term];
               return line.node.sign > 0 && !line.isSubtotal() &&
                      !(line.match.item && line.match.item->isCost) &&
                      !(line.sum() < -reading.lines[total].sum() / 10);
           });
}

CaptionMatch meaningOfTotal(const ReadStatement& reading, int total)
{
    const QString& caption = reading.lines[total].printed.caption;
    if (caption.isEmpty() || isWord("total", caption)) {
        const CaptionMatch headed = matchCaption(headingOf(reading, total), {reading.statement});
        if (!headed.item && reading.statement == Statement::Income && opensWithIncome(reading, total))
            return likely("revenue");
        if (headed.item || reading.statement != Statement::Balance)
            return headed;
        const CaptionMatch implied = meaningOfTerms(reading, total);
        return implied.item && reading.find(qUtf8Printable(implied.item->id)) < 0 ? implied : CaptionMatch();
    }
    for (const CaptionMatch& meaning : likelyMeanings(caption, reading.statement)) {
        const bool isSure = meaning.evidence == CaptionMatch::Evidence::Keywords ||
                            meaning.likelihood >= leastLikelihoodOfTotal;
        if (meaning.item->isSubtotal && isSure && reading.find(qUtf8Printable(meaning.item->id)) < 0)
            return meaning;
    }
    return {};
}

/// Equity is the whole where the minority's line is among its terms, and the parent's where that follows it.
void settleEquity(ReadStatement& reading)
{
    for (ReadLine& line : reading.lines) {
        const int parent = line.node.parent;
        const bool isInEquity = parent >= 0 && (reading.lines[parent].match.is("equity") ||
                                                reading.lines[parent].match.is("total_equity"));
        if (isInEquity && !line.match.item && !line.isChosen && says("minority_share", line.printed.caption))
            line.match = likely("minority_interest");
    }
    // A redeemable minority interest may stand above equity, and the other within it.
    int minority = -1;
    for (int index = 0; index < reading.count(); ++index)
        minority = reading.lines[index].match.is("minority_interest") ? index : minority;
    for (int index = 0; index < reading.count() && minority >= 0; ++index) {
        ReadLine& line = reading.lines[index];
        if (line.isChosen || !(line.match.is("equity") || line.match.is("total_equity")))
            continue;
        const int parent = line.node.parent;
        const bool followsUnplaced =
            index == minority + 1 && !line.isPlaced() && reading.find("total_equity") < 0;
        if (reading.holdsBelow(index, "minority_interest") || followsUnplaced)
            line.match.item = findLineItem("total_equity");
        else if (parent >= 0 && reading.isBelow(minority, parent) && reading.lines[minority].node.sign > 0)
            line.match.item = findLineItem("equity");
    }
    // Whatever its caption, the one total that makes up equity with the minority's line is the parent's.
    const int whole = minority < 0 ? -1 : reading.lines[minority].node.parent;
    if (whole >= 0 && reading.lines[whole].match.is("total_equity") &&
        reading.lines[whole].node.terms.size() == 2) {
        ReadLine& first = reading.lines[reading.lines[whole].node.terms.front()];
        if (first.isTotal() && !first.isChosen && !first.match.is("minority_interest"))
            first.match = likely("equity");
    }
}

/// What follows other comprehensive income shares out that, and not the profit.
void findMinorityIncome(ReadStatement& reading)
{
    bool isComprehensive = false;
    for (ReadLine& line : reading.lines) {
        const QString& caption = line.printed.caption;
        isComprehensive = (isComprehensive || says("comprehensive", caption)) &&
                          !says("result", line.printed.heading + caption);
        if (line.isChosen || !line.printed.isAmount)
            continue;
        if (isComprehensive && (line.match.is("net_income") || line.match.is("minority_income")))
            line.match = {};
        else if (!isComprehensive && !line.match.item && says("minority_share", caption) &&
                 !says("comprehensive", line.printed.heading))
            line.match = {.item = findLineItem("minority_income"),
                          .rank = 100,
                          .isPart = true,
                          .certainty = Certainty::Likely};
    }
}

/// Whether a line is net income less the minority's share: by its terms, or else by its figures.
bool isParentsShare(const ReadStatement& reading, int index)
{
    constexpr double rounding = 1.5;
    const ReadLine& line = reading.lines[index];
    const auto hasTerm = [&](const char* id) {
        return std::ranges::any_of(line.node.terms,
                                   [&](int term) { return reading.lines[term].match.is(id); });
    };
    if (hasTerm("minority_income") && (hasTerm("net_income") || line.match.is("net_income")))
        return true;
    const int whole = reading.find("net_income");
    const int minority = reading.find("minority_income");
    if (whole < 0 || minority < 0 || index <= whole || reading.lines[minority].sum() == 0 ||
        !(line.match.is("net_income") || says("attributed", line.printed.caption)))
        return false;
    return std::ranges::none_of(std::views::iota(size_t(0), line.printed.figures.size()), [&](size_t column) {
        const double difference =
            reading.lines[whole].printed.figures[column].value - line.printed.figures[column].value;
        return std::abs(std::abs(difference) -
                        std::abs(reading.lines[minority].printed.figures[column].value)) > rounding;
    });
}

/// "Net income attributable to Acme" may be the parent's share or some other holders'.
void settleParentIncome(ReadStatement& reading)
{
    findMinorityIncome(reading);
    for (int index = 0; index < reading.count(); ++index) {
        ReadLine& line = reading.lines[index];
        if (line.isChosen || !line.printed.isAmount || (line.match.item && !line.match.is("net_income")))
            continue;
        const bool isAttributed = !line.match.item && says("attributed", line.printed.caption);
        if (!isAttributed && !line.match.item && !line.isTotal())
            continue;
        const bool isOnlyProfit = reading.find("net_income") < 0 ||
                                  (line.isTotal() && !says("common_holders", line.printed.caption));
        if (isParentsShare(reading, index) || (isAttributed && isOnlyProfit)) {
            line.match = {.item = findLineItem("net_income"),
                          .isNegated = line.match.isNegated,
                          .certainty = std::max(line.match.certainty, Certainty::Likely)};
            return;
        }
        if (isAttributed && !says("common_holders", line.printed.caption))
            line.suggestions.push_back({findLineItem("net_income"), tr("it may be the parent's share")});
    }
}

/// Adds the total of some terms of `parent`, and makes it the line for an item.
void addTotalOf(ReadStatement& reading, const std::vector<int>& terms, int parent, const char* id)
{
    ReadLine total{
        .printed = {.row = reading.lines[terms.back()].printed.row, .caption = findLineItem(id)->name},
        .name = tr("%1 (added up)").arg(findLineItem(id)->name),
        .node = {.parent = parent, .terms = terms},
        .match = likely(id),
        .isWorkedOut = true};
    total.printed.figures.resize(reading.lines[parent].printed.figures.size(), {CellValue::Kind::Number, 0});
    for (const int term : terms) {
        ReadLine& line = reading.lines[term];
        for (size_t column = 0; column < line.printed.figures.size(); ++column)
            total.printed.figures[column].value += line.node.sign * line.printed.figures[column].value;
        line.node.parent = reading.count();
        if (line.match.is(id))
            line.match = {};
        std::erase(reading.lines[parent].node.terms, term);
    }
    reading.lines[parent].node.terms.push_back(reading.count());
    reading.lines.push_back(std::move(total));
}

/// Accounting packages print "Bank" or "Inventory" beside "Current assets", and "Fixed assets" beside others
/// that are not current.
void gatherAssets(ReadStatement& reading)
{
    const int assets = reading.find("total_assets");
    const int current = reading.find("current_assets");
    if (assets < 0 || current < 0 || reading.lines[current].node.parent != assets ||
        reading.lines[current].isChosen)
        return;
    std::vector<int> currentTerms;
    std::vector<int> otherTerms;
    for (const int term : reading.lines[assets].node.terms) {
        const ReadLine& line = reading.lines[term];
        const std::vector<CaptionMatch> meanings =
            line.match.item ? std::vector{line.match}
                            : likelyMeanings(line.printed.caption, Statement::Balance);
        const bool isLiquid =
            !meanings.empty() && (meanings.front().is("cash") || meanings.front().is("inventory") ||
                                  (meanings.front().is("receivables") && term < current));
        const bool isGroup = line.isTotal() &&
                             line.printed.row > reading.lines[line.node.terms.front()].printed.row &&
                             !says("noncurrent", line.printed.caption);
        (term == current || (isLiquid && isGroup) ? currentTerms : otherTerms).push_back(term);
    }
    if (currentTerms.size() > 1)
        addTotalOf(reading, currentTerms, assets, "current_assets");
    const auto isFixed = [&](int term) {
        return reading.lines[term].match.is("noncurrent_assets") && reading.lines[term].match.isLoose;
    };
    if (otherTerms.size() > 1 && std::ranges::any_of(otherTerms, isFixed))
        addTotalOf(reading, otherTerms, assets, "noncurrent_assets");
}

/// "Fixed assets" means all that is not current, unless it is one line among such assets.
void settleFixedAssets(ReadStatement& reading)
{
    const auto isNoncurrent = [](const ReadLine& line) {
        return line.match.is("noncurrent_assets") && !line.match.isLoose;
    };
    for (int index = 0; index < reading.count(); ++index) {
        ReadLine& line = reading.lines[index];
        if (!line.match.is("noncurrent_assets") || !line.match.isLoose || line.isChosen)
            continue;
        const auto isSibling = [&](const ReadLine& other) {
            return &other != &line && line.node.parent >= 0 && other.node.parent == line.node.parent &&
                   other.match.item && holds(Section::NoncurrentAssets, *other.match.item);
        };
        const bool isBesideOthers = !line.isTotal() && std::ranges::any_of(reading.lines, isSibling);
        const int wider = int(std::ranges::find_if(reading.lines, isNoncurrent) - reading.lines.begin());
        if (isBesideOthers || (wider < reading.count() && (reading.isBelow(index, wider) || !line.isTotal())))
            line.match = reading.holdsBelow(index, "intangibles") || reading.holdsBelow(index, "goodwill")
                             ? CaptionMatch()
                             : likely("ppe_net");
    }
}

void chooseAmongRivals(ReadStatement& reading)
{
    std::map<const LineItem*, std::vector<int>> rivals;
    for (int index = 0; index < reading.count(); ++index) {
        if (reading.lines[index].isSubtotal())
            rivals[reading.lines[index].match.item].push_back(index);
    }
    for (auto& [item, indexes] : rivals) {
        std::ranges::stable_sort(indexes, {}, [&](int index) {
            const ReadLine& line = reading.lines[index];
            // Of the lines for a balance sheet's total, the one that has terms is no note or memo.
            return std::tuple(!line.isChosen, line.match.evidence,
                              item->statement == Statement::Balance && !line.isPlaced(), line.match.rank);
        });
        // Equity takes in common equity, and operating cash flow that of continuing operations.
        const auto isAlikeAndWider = [&](int index) {
            return reading.isBelow(indexes.front(), index) &&
                   reading.lines[index].match.rank == reading.lines[indexes.front()].match.rank;
        };
        if (const auto wider = std::ranges::find_if(indexes, isAlikeAndWider);
            wider != indexes.end() && item->statement != Statement::Income &&
            !reading.lines[indexes.front()].isChosen)
            std::iter_swap(indexes.begin(), wider);
        const int winner = indexes.front();
        for (int precedence = 0; const int index : indexes) {
            ReadLine& line = reading.lines[index];
            line.precedence = line.isChosen ? 0 : precedence++ + reading.lines[winner].isChosen;
            if (index != winner && !line.isChosen)
                line.note = tr("\"%1\" is used as %2").arg(reading.lines[winner].name, item->name);
            if (!reading.isBelow(index, winner) && !reading.isBelow(winner, index))
                line.item = item;
        }
    }
}

} // namespace

void nameTotals(ReadStatement& reading)
{
    const std::vector<int> order = reading.topDown();
    for (const int index : order | std::views::reverse) {
        ReadLine& line = reading.lines[index];
        if (line.match.item || !line.isTotal())
            continue;
        line.match = meaningOfTotal(reading, index);
        if (line.printed.caption.isEmpty())
            line.printed.caption = headingOf(reading, index);
    }
}

void chooseTotals(ReadStatement& reading)
{
    if (reading.statement == Statement::Balance) {
        settleEquity(reading);
        settleFixedAssets(reading);
        gatherAssets(reading);
    } else if (reading.statement == Statement::Income) {
        settleParentIncome(reading);
    }
    chooseAmongRivals(reading);
}

} // namespace tickmark::importing
