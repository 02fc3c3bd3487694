#include "core/review/PeerGroup.h"

#include "core/support/Text.h"

#include <QSet>

#include <algorithm>

namespace tickmark {
namespace {

using Members = std::vector<PeerGroup::Member>;

std::vector<NodeId> comparableNodes(const ReviewContext& context)
{
    std::vector<NodeId> nodes;
    for (const auto* list : {&context.catalogue().indicators(), &context.imported()}) {
        for (const Indicator& indicator : *list) {
            if (indicator.kind != IndicatorKind::Score && indicator.kind != IndicatorKind::Relative)
                nodes.push_back(indicator.node);
        }
    }
    return nodes;
}

std::vector<int> othersInYear(const Panel& panel, int row)
{
    std::vector<int> rows;
    for (int other = 0; other < panel.rowCount(); ++other) {
        if (other != row && panel.row(other).year == panel.row(row).year)
            rows.push_back(other);
    }
    return rows;
}

std::vector<int> inSameLevel(std::vector<int> rows, const Column* column, int row)
{
    if (column)
        std::erase_if(rows, [&](int other) { return column->values[other] != column->values[row]; });
    return rows;
}

/// Total assets or, failing that, revenue; null where the row has neither.
const Column* sizeColumn(const Panel& panel, int row)
{
    for (const Column* column : {panel.item("total_assets"), panel.item("revenue")}) {
        if (column && column->values[row] > 0)
            return column;
    }
    return nullptr;
}

/// How many times larger one company is than the other; missing where their amounts cannot be compared.
class SizeGap
{
public:
    SizeGap(const Panel& panel, int row)
        : m_panel(panel), m_row(row), m_size(sizeColumn(panel, row)),
          m_currency(panel.first(ColumnKind::Currency))
    {
    }

    double operator()(int other) const
    {
        if (!m_size || !(m_size->values[other] > 0) || currency(other) != currency(m_row) ||
            m_panel.row(other).isScaleConfirmed != m_panel.row(m_row).isScaleConfirmed)
            return missing;
        const double ratio = m_size->values[other] / m_size->values[m_row];
        return std::max(ratio, 1 / ratio);
    }

private:
    [[nodiscard]] double currency(int row) const
    {
        return m_currency && !isMissing(m_currency->values[row]) ? m_currency->values[row] : -1;
    }

    const Panel& m_panel;
    int m_row;
    const Column* m_size;
    const Column* m_currency;
};

/// The first `count` of `rows` by closeness in size; those of unknown size come last.
Members nearestInSize(const std::vector<int>& rows, const SizeGap& gap, int count)
{
    std::vector<std::pair<double, int>> ranked;
    for (const int row : rows)
        ranked.emplace_back(isMissing(gap(row)) ? std::numeric_limits<double>::max() : gap(row), row);
    const auto end = ranked.begin() + std::min<qsizetype>(count, std::ssize(ranked));
    std::partial_sort(ranked.begin(), end, ranked.end());
    Members members;
    for (auto each = ranked.begin(); each != end; ++each)
        members.push_back({each->second});
    return members;
}

/// Centred on the median and scaled by the spread, with wild values drawn in, so that no ratio decides alone.
std::vector<double> standardised(std::span<const double> values)
{
    std::vector<double> result(values.begin(), values.end());
    const Quartiles quartiles = Quartiles::of(result, 2);
    const double spread = quartiles.upper - quartiles.lower;
    for (double& value : result)
        value = spread > 0 ? std::clamp((value - quartiles.median) / spread, -3.0, 3.0) : missing;
    return result;
}

Members mostSimilar(const ReviewContext& context, int row, std::vector<int> rows, int count)
{
    constexpr int fewestShared = 3;
    const std::vector<NodeId> nodes = context.catalogue().nodesOf(
        {"gross_margin", "net_margin", "return_on_assets", "asset_turnover", "receivable_days",
         "inventory_days", "current_ratio", "liabilities_to_assets", "current_assets_to_assets",
         "cash_flow_margin"});
    rows.push_back(row);
    FormulaResults results(context.panel(), context.catalogue().graph(), nodes);
    results.compute(rows);
    std::vector<std::vector<double>> ratios;
    for (const NodeId node : nodes) {
        if (std::vector<double> values = standardised(results.values(node)); !isMissing(values.back()))
            ratios.push_back(std::move(values));
    }
    Members members;
    for (int other = 0; other + 1 < results.size(); ++other) {
        double product = 0;
        double ownSquares = 0;
        double otherSquares = 0;
        int shared = 0;
        for (const std::vector<double>& values : ratios) {
            if (isMissing(values[other]))
                continue;
            product += values.back() * values[other];
            ownSquares += values.back() * values.back();
            otherSquares += values[other] * values[other];
            ++shared;
        }
        // A match on a few ratios is easy, so a peer must report nearly all of the company's.
        if (shared >= std::max(fewestShared, int(ratios.size()) - 2) && product > 0)
            members.push_back({rows[other], product / std::sqrt(ownSquares * otherSquares)});
    }
    std::ranges::stable_sort(members, std::greater(), &PeerGroup::Member::similarity);
    members.resize(std::min<std::size_t>(members.size(), count));
    return members;
}

QString companiesText(qsizetype count)
{
    return count == 1 ? tr("1 company") : tr("%1 companies").arg(formatNumber(double(count)));
}

} // namespace

PeerGroup::PeerGroup(const ReviewContext& context, int row, const PeerChoice& choice)
    : m_row(row), m_rule(choice.rule), m_results(context.panel(), context.catalogue().graph(),
                                                 comparableNodes(context), &context.peerStatistics())
{
    choose(context, choice);
    const Panel& panel = context.panel();
    std::vector<int> rows;
    for (const Member& member : m_members) {
        for (const int each : panel.rowsOf(panel.row(member.row).company)) {
            m_positions[panel.row(each).year].push_back(int(rows.size()));
            rows.push_back(each);
        }
    }
    m_results.compute(std::move(rows));
}

void PeerGroup::choose(const ReviewContext& context, const PeerChoice& choice)
{
    const Panel& panel = context.panel();
    const QString industry = m_results.facts().industry(m_row);
    const SizeGap gap(panel, m_row);
    std::vector<int> others = othersInYear(panel, m_row);
    const std::vector<int> sameIndustry = inSameLevel(others, panel.first(ColumnKind::Industry), m_row);
    std::vector<int> sized = others;
    std::erase_if(sized, [&](int other) { return isMissing(gap(other)); });
    if (m_rule == PeerRule::Automatic) {
        // A handful of unrelated companies, such as a firm's other clients, is no benchmark.
        const bool hasIndustry =
            !industry.isEmpty() && std::ssize(sameIndustry) >= PeerStatistics::fewestPeers;
        if (!hasIndustry && std::ssize(sized) >= choice.count)
            m_rule = PeerRule::Size;
        else
            m_rule = hasIndustry || std::ssize(sameIndustry) >= choice.count ? PeerRule::Industry
                                                                             : PeerRule::Published;
    }

    if (m_rule == PeerRule::Industry) {
        m_members = nearestInSize(sameIndustry, gap, PeerChoice::limit);
        m_description =
            industry.isEmpty()
                ? tr("%1, as no industry is given").arg(companiesText(std::ssize(sameIndustry)))
                : tr("%1 in %2").arg(companiesText(std::ssize(sameIndustry)), industryName(industry));
        if (m_members.size() < sameIndustry.size())
            m_description = (sized.empty() ? tr("the first %1 of %2") : tr("the %1 nearest in size of %2"))
                                .arg(QString::number(m_members.size()), m_description);
    } else if (m_rule == PeerRule::Size) {
        m_members = nearestInSize(sized, gap, choice.count);
        m_description = tr("%1 nearest in size").arg(companiesText(std::ssize(m_members)));
    } else if (m_rule == PeerRule::Similarity) {
        m_members = mostSimilar(context, m_row, std::move(others), choice.count);
        m_description = tr("%1 with the most similar ratios").arg(companiesText(std::ssize(m_members)));
    } else if (m_rule == PeerRule::Picked) {
        const QSet<QString> picked(choice.picked.begin(), choice.picked.end());
        std::erase_if(others, [&](int other) { return !picked.contains(panel.companyOf(other)); });
        m_members = nearestInSize(others, gap, PeerChoice::limit);
        m_description = tr("%1 of your choosing").arg(companiesText(std::ssize(m_members)));
    } else {
        m_published = &publishedIndustry(choice.publishedIndustry, industry);
        m_description =
            tr("up to %1 US filers (%2)").arg(formatNumber(m_published->companies), m_published->name);
    }
}

std::vector<int> PeerGroup::positions(const Indicator& indicator, int year) const
{
    const auto found = m_positions.find(year);
    std::vector<int> result = found == m_positions.end() ? std::vector<int>() : found->second;
    if (indicator.dependsOnCurrency()) {
        const RowFacts& facts = m_results.facts();
        std::erase_if(result, [&](int position) {
            const int row = m_results.rows()[position];
            return facts.currency(row) != facts.currency(m_row) ||
                   facts.isUnitConfirmed(row) != facts.isUnitConfirmed(m_row);
        });
    }
    return result;
}

Quartiles PeerGroup::quartiles(const Indicator& indicator, int year) const
{
    if (m_published)
        return m_published->ratios.value(indicator.id).quartiles;
    std::vector<double> values;
    for (const int position : positions(indicator, year))
        values.push_back(m_results.value(indicator.node, position));
    return Quartiles::of(std::move(values), PeerStatistics::fewestPeers);
}

} // namespace tickmark
