#include "core/import/choice/Details.h"

#include "core/import/meanings/Meanings.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

using Evidence = CaptionMatch::Evidence;

constexpr double leastLikelihoodInUse = 0.75;
constexpr size_t mostSuggestions = 3;

bool isOther(const LineItem* item)
{
    return item && (item->id.startsWith("other_") || item->id.startsWith("unclassified_"));
}

/// Whether a line of `inner` keeps its item under a total of `outer`, and does not take the total's.
bool standsApart(const CaptionMatch& outer, const LineItem* inner)
{
    static const std::multimap<QString, QString> oftenWithin{
        {"receivables", "other_receivables"},      {"receivables", "prepayments"},
        {"payables", "accrued_liabilities"},       {"payables", "tax_payable"},
        {"payables", "other_current_liabilities"}, {"intangibles", "goodwill"},
        {"share_capital", "retained_earnings"},    {"share_capital", "preferred_stock"},
        {"accrued_liabilities", "tax_payable"},    {"accrued_liabilities", "deferred_revenue"}};
    if (!inner || inner == outer.item)
        return false;
    const auto [first, last] = oftenWithin.equal_range(outer.item->id);
    return isOther(outer.item) || outer.isLoose || outer.item->parts.contains(inner->id) ||
           std::any_of(first, last, [&](const auto& each) { return each.second == inner->id; });
}

class DetailChooser
{
public:
    explicit DetailChooser(ReadStatement& reading)
        : m_reading(reading), m_lines(reading.lines), m_giver(m_lines.size(), -1)
    {
    }

    void choose()
    {
        for (ReadLine& line : m_lines)
            matchInSection(line);
        for (const int line : m_reading.topDown())
            chooseOwn(line);
        chooseTradingLines();
        chooseGrossPlant();
        chooseAmongRivals();
        for (const int line : m_reading.topDown())
            finish(line);
    }

private:
    /// "Borrowings" means what its section says, and "Deferred revenue" among long-term liabilities is not
    /// the current item of that name.
    void matchInSection(ReadLine& line) const
    {
        if (m_reading.statement != Statement::Balance || line.section == Section::None || line.isChosen ||
            line.isSubtotal() || !line.printed.isAmount)
            return;
        if (const CaptionMatch placed =
                matchCaption(line.printed.caption, {Statement::Balance, line.section});
            placed.item && !placed.item->isSubtotal)
            line.match = placed;
        const bool isNoncurrent =
            line.section == Section::NoncurrentAssets || line.section == Section::NoncurrentLiabilities;
        const LineItem* item = line.match.item;
        if (!item || item->statement != Statement::Balance || holds(line.section, *item) ||
            holds(Section::Mezzanine, *item))
            return;
        const bool isCurrent =
            holds(Section::CurrentAssets, *item) || holds(Section::CurrentLiabilities, *item);
        if (line.node.parent >= 0 || (isNoncurrent && isCurrent && !says("current", line.printed.caption)))
            line.match = {};
    }

    [[nodiscard]] std::vector<CaptionMatch> meaningsOf(const ReadLine& line) const
    {
        std::vector<CaptionMatch> meanings = likelyMeanings(line.printed.caption, m_reading.statement);
        std::erase_if(meanings, [&](const CaptionMatch& each) {
            return each.item->measure != Measure::Money ||
                   (line.section != Section::None && !holds(line.section, *each.item));
        });
        return meanings;
    }

    /// The first likely meaning, if the line's place bears it out.
    [[nodiscard]] CaptionMatch likelyMatch(int index) const
    {
        const ReadLine& line = m_lines[index];
        if (line.node.parent < 0 || line.section == Section::None)
            return {};
        for (const CaptionMatch& meaning : meaningsOf(line)) {
            // A total's likely caption gives way to its terms' certain ones.
            const QStringList& parts = meaning.item->parts;
            const auto differs = [&](const ReadLine& below) {
                const LineItem* item = below.match.item;
                return item && !isOther(item) && !parts.contains(item->id) &&
                       m_reading.isBelow(int(&below - m_lines.data()), index);
            };
            if (meaning.evidence == Evidence::Keywords || meaning.likelihood >= leastLikelihoodInUse)
                return line.isTotal() && std::ranges::any_of(m_lines, differs) ? CaptionMatch() : meaning;
        }
        return {};
    }

    void chooseOwn(int index)
    {
        ReadLine& line = m_lines[index];
        if (line.isSubtotal())
            return;
        const int parent = line.node.parent;
        int giver = parent < 0 ? -1 : m_giver[parent];
        if (parent >= 0 && giver < 0 && m_lines[parent].item && !m_lines[parent].isSubtotal())
            giver = parent;
        // What "Cash and investments" holds beside its cash is not cash, though all of "Total income" is
        // revenue.
        const bool isMixed =
            giver >= 0 && m_lines[giver].match.isLoose && m_reading.statement == Statement::Balance;
        if (!line.match.item && !line.isChosen &&
            (giver < 0 || isMixed || isOther(m_lines[giver].item) || m_lines[giver].match.is("ppe_net")))
            line.match = likelyMatch(index);
        if (isMixed && !line.match.item && !line.isChosen)
            line.match = {.item = otherItemOf(line.section), .certainty = Certainty::Likely};
        // "Of which: interest" is a better line for its item than the finance costs that it is part of.
        const bool isFiner = giver >= 0 && !m_lines[giver].isTotal() &&
                             line.match.item == m_lines[giver].item &&
                             line.match.rank < m_lines[giver].match.rank;
        if (isFiner)
            m_lines[giver].item = nullptr;
        if (giver >= 0 && !line.isChosen && !isFiner && !standsApart(m_lines[giver].match, line.match.item))
            m_giver[index] = giver;
        else
            line.item = line.match.item;
    }

    [[nodiscard]] bool isOpenLeaf(int index) const
    {
        const ReadLine& line = m_lines[index];
        return !line.isTotal() && !line.isChosen && m_giver[index] < 0 && line.creditSign != 0 &&
               (!line.match.item || line.match.evidence != Evidence::Dictionary);
    }

    /// Income that comes before any cost is revenue, and all else above gross profit is cost of sales.
    void chooseTradingLines()
    {
        bool hasCostsBegun = false;
        for (int index = 0; index < m_reading.count(); ++index) {
            ReadLine& line = m_lines[index];
            if ((line.section != Section::Trading && line.section != Section::Operations) ||
                line.match.is("revenue") ||
                (m_giver[index] >= 0 && m_lines[m_giver[index]].match.is("revenue")))
                continue;
            hasCostsBegun |=
                line.creditSign * line.sum() < 0 || line.isSubtotal() || (line.item && line.item->isCost);
            if (!isOpenLeaf(index) || (line.section == Section::Operations && (hasCostsBegun || line.item)))
                continue;
            line.match = {.item = findLineItem(hasCostsBegun ? "cost_of_sales" : "revenue"),
                          .certainty = Certainty::Likely,
                          .evidence = Evidence::Keywords};
            line.item = line.match.item;
            line.note = tr("By its place in the statement");
        }
    }

    /// Plant that stands beside its accumulated depreciation is at cost.
    void chooseGrossPlant()
    {
        for (int accumulated = 0; accumulated < m_reading.count(); ++accumulated) {
            const int parent = m_lines[accumulated].node.parent;
            if (!m_lines[accumulated].match.is("accumulated_depreciation") || parent < 0 ||
                !m_lines[parent].isTotal())
                continue;
            int net = parent;
            while (net >= 0 && !m_lines[net].match.is("ppe_net"))
                net = m_lines[net].node.parent;
            for (int index = 0; index < m_reading.count(); ++index) {
                ReadLine& line = m_lines[index];
                const bool isBeside = net < 0 ? line.match.is("ppe_net") && line.item &&
                                                    m_reading.rootOf(index) == m_reading.rootOf(parent)
                                              : line.node.parent == parent && m_giver[index] >= 0;
                if (!isBeside || line.isChosen || index == accumulated)
                    continue;
                line.item = line.match.item = findLineItem("ppe_gross");
                line.match.isPart = true;
                m_giver[index] = -1;
            }
        }
    }

    /// Whether a line is added to the best one for its item. Terms of one total never overlap.
    [[nodiscard]] bool joins(int index, int best) const
    {
        const ReadLine& line = m_lines[index];
        const ReadLine& leader = m_lines[best];
        if (line.isChosen)
            return true;
        if (line.node.parent < 0 || leader.node.parent < 0)
            return line.match.isPart && leader.match.isPart && !leader.isChosen &&
                   line.printed.caption != leader.printed.caption && line.node.parent < 0 &&
                   leader.node.parent < 0;
        if (m_reading.rootOf(index) != m_reading.rootOf(best))
            return false;
        if (isOther(line.item) || line.match.isPart || leader.match.isPart || leader.isChosen)
            return line.match.evidence != Evidence::Similarity || isOther(line.item) || leader.match.isPart;
        // "Accounts receivable" beside "Trade receivables" is the rest of them.
        const bool isTrade = line.match.is("receivables") || line.match.is("payables");
        return !isTrade && line.match.evidence == leader.match.evidence &&
               (line.match.evidence == Evidence::Keywords || line.node.parent == leader.node.parent);
    }

    void chooseAmongRivals()
    {
        std::map<const LineItem*, std::vector<int>> rivals;
        for (int index = 0; index < m_reading.count(); ++index) {
            if (m_lines[index].item && !m_lines[index].isSubtotal())
                rivals[m_lines[index].item].push_back(index);
        }
        for (auto& [item, indexes] : rivals) {
            std::ranges::stable_sort(indexes, {}, [&](int index) {
                const ReadLine& line = m_lines[index];
                return std::tuple(!line.isChosen, line.match.evidence, !line.isPlaced(), line.match.rank,
                                  line.match.isPart);
            });
            for (int precedence = 1; const int index : indexes | std::views::drop(1)) {
                if (!joins(index, indexes.front()))
                    giveWay(m_lines[index], m_lines[indexes.front()], precedence++);
            }
        }
    }

    /// A term of a total goes to its section's other item. Any other line stands in where the best is blank.
    static void giveWay(ReadLine& line, const ReadLine& leader, int precedence)
    {
        line.note = tr("\"%1\" is used as %2").arg(leader.name, line.item->name);
        line.precedence = precedence;
        if (line.node.parent < 0 || line.section == Section::None)
            return;
        line.suggestions.push_back({line.item, reasonFor(line.match)});
        line.item = nullptr;
        line.match = {};
        line.precedence = 0;
    }

    void finish(int index)
    {
        ReadLine& line = m_lines[index];
        if (const int giver = m_giver[index]; giver >= 0 && m_lines[giver].item) {
            line.item = m_lines[giver].item;
            line.precedence = m_lines[giver].precedence;
            line.match = {.item = line.item, .certainty = m_lines[giver].match.certainty};
            line.note = tr("Part of \"%1\"").arg(m_lines[giver].name);
        }
        if (line.item || line.isChosen || line.isSubtotal() || !line.printed.isAmount)
            return;
        line.match = {};
        if (!line.isTotal() && line.creditSign != 0)
            line.item = otherItemOf(line.section);
        if (line.item)
            line.note = line.note.isEmpty() ? tr("By its place in the statement") : line.note;
        for (const CaptionMatch& meaning : meaningsOf(line)) {
            const bool isNew = meaning.item != line.item &&
                               std::ranges::count(line.suggestions, meaning.item, &Suggestion::item) == 0;
            const bool isTaken =
                std::ranges::count(m_lines, meaning.item, &ReadLine::item) > 0 && line.node.parent < 0;
            if (isNew && !isTaken && !line.isTotal() && line.suggestions.size() < mostSuggestions)
                line.suggestions.push_back({meaning.item, reasonFor(meaning)});
        }
    }

    ReadStatement& m_reading;
    std::vector<ReadLine>& m_lines;
    std::vector<int> m_giver; ///< By line, the total above it whose item it takes, or -1.
};

} // namespace

void chooseDetails(ReadStatement& reading)
{
    DetailChooser(reading).choose();
}

} // namespace tickmark::importing
