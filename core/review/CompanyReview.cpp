#include "core/review/CompanyReview.h"

#include "core/support/Text.h"

#include <algorithm>
#include <numeric>

namespace tickmark {

CompanyReview::CompanyReview(WorkbenchPtr workbench, int row, Engagement engagement)
    : m_workbench(std::move(workbench)), m_row(row), m_engagement(std::move(engagement)),
      m_peers(std::make_shared<PeerGroup>(*m_workbench, row, m_engagement.planning.peers)),
      m_sheet(m_workbench->panel(), catalogue().graph(), m_workbench->nodes(), &m_workbench->peerStatistics())
{
    const auto rows = m_workbench->panel().rowsOf(m_workbench->panel().row(row).company);
    m_sheet.compute({rows.begin(), rows.end()});
    for (int at = 0; at < m_sheet.size(); ++at)
        m_materiality.push_back(materialityUnder(planning().materiality, at));
}

CompanyReview CompanyReview::seenFrom(int position) const
{
    return {m_workbench, m_sheet.rows()[position], m_engagement};
}

CompanyReview CompanyReview::withFigures(const Overrides& figures) const
{
    CompanyReview review = *this;
    review.m_sheet.compute(m_sheet.rows(), figures);
    return review;
}

Materiality CompanyReview::materialityUnder(const MaterialityPolicy& policy, int position) const
{
    MaterialityBasis basis = policy.basis;
    double share = policy.share;
    if (basis == MaterialityBasis::Suggested) {
        // Profit is the usual basis, but a thin profit or a loss gives a figure that is too small to work to.
        const double revenue = value("revenue", position);
        const double profit = value("pretax_income", position);
        const bool earnsWell = profit > 0 && !(profit < 0.02 * revenue);
        basis = earnsWell     ? MaterialityBasis::PretaxIncome
                : revenue > 0 ? MaterialityBasis::Revenue
                              : MaterialityBasis::TotalAssets;
        share = earnsWell ? 0.05 : revenue > 0 ? 0.005 : 0.01;
    }

    Materiality result;
    if (basis == MaterialityBasis::Fixed) {
        if (!m_sheet.facts().isUnitConfirmed(m_sheet.rows()[position]))
            return {.basis = tr("a fixed amount cannot be used until the file's unit is confirmed")};
        if (policy.amount <= 0)
            return {.basis = tr("no amount has been entered")};
        result = {.overall = policy.amount, .basis = tr("a fixed amount")};
    } else {
        const QString item =
            QStringList{"pretax_income", "revenue", "total_assets", "book_equity"}[int(basis) - 1];
        const QString name = materialityBasisNames()[int(basis)].toLower();
        const double amount = std::abs(value(item, position));
        if (!(amount > 0))
            return {.basis = tr("there is no figure for %1").arg(name)};
        const QString percent = QLocale().toString(100 * share, 'g', 4) + QLocale().percent();
        result = {.overall = share * amount,
                  .basis = tr("%1 of %2").arg(percent, name),
                  .share = share,
                  .basisItem = item};
        if (policy.basis == MaterialityBasis::Suggested)
            result.basis = tr("%1, suggested").arg(result.basis);
    }
    result.performance = policy.performanceShare * result.overall;
    result.trivial = policy.trivialShare * result.overall;
    return result;
}

int CompanyReview::positionOf(int year) const
{
    const Panel& panel = m_workbench->panel();
    const int found = panel.findRow(panel.row(m_row).company, year);
    return found < 0 ? -1 : found - m_sheet.rows().front();
}

std::vector<int> CompanyReview::positionsInView(int count) const
{
    std::vector<int> positions(std::min(count, m_sheet.size()));
    std::iota(positions.begin(), positions.end(), std::max(0, position() + 1 - int(positions.size())));
    return positions;
}

QString CompanyReview::money(double amount, int position) const
{
    return formatMoney(amount, m_sheet.facts().currency(m_sheet.rows()[position]));
}

double CompanyReview::value(const QString& id, int position) const
{
    return m_sheet.value(catalogue().at(id).node, position);
}

History CompanyReview::history(NodeId node) const
{
    History result;
    for (int at = 0; at < m_sheet.size(); ++at) {
        if (m_sheet.year(at) == noYear && m_sheet.size() > 1)
            continue;
        while (!result.years.empty() && result.years.back() + 1 < m_sheet.year(at)) {
            result.years.push_back(result.years.back() + 1);
            result.values.push_back(missing);
        }
        result.years.push_back(m_sheet.year(at));
        result.values.push_back(m_sheet.value(node, at));
    }
    return result;
}

Reading CompanyReview::read(NodeId node, int position) const
{
    return readingOf(m_sheet, catalogue(), {node, position});
}

Working CompanyReview::working(const Indicator& indicator, int position) const
{
    return workingOf(indicator, position, m_sheet, catalogue(), m_workbench->data());
}

Working CompanyReview::materialityWorking(int position) const
{
    const Materiality& figures = materiality(position);
    Working result{.name = tr("Materiality"),
                   .year = m_sheet.year(position),
                   .value = formatValue(figures.overall, Unit::Money),
                   .explanation = planning().materiality.reason,
                   .formula = figures.basis};
    if (!isMissing(figures.overall))
        result.notes << tr("Performance materiality is %1, and the trivial amount is %2.")
                            .arg(money(figures.performance, position), money(figures.trivial, position));
    if (!figures.basisItem.isEmpty())
        result.inputs.push_back(working(catalogue().at(figures.basisItem), position));
    return result;
}

Working CompanyReview::peerWorking(const Indicator& indicator, int position) const
{
    const int when = m_sheet.year(position);
    const Quartiles quartiles = peers().quartiles(indicator, when);
    Working result{.name = tr("%1: median of peers").arg(indicator.name),
                   .year = when,
                   .value = formatValue(quartiles.median, indicator.unit),
                   .explanation = tr("The peers are %1.").arg(peers().description())};
    if (isMissing(quartiles.median))
        result.notes << tr("Too few peers have a value: %1.").arg(quartiles.count);
    else
        result.explanation +=
            ' ' + tr("%1 have a value, and the middle half of them lie between %2 and %3.")
                      .arg(formatNumber(quartiles.count), formatValue(quartiles.lower, indicator.unit),
                           formatValue(quartiles.upper, indicator.unit));
    if (const PublishedIndustry* published = peers().published()) {
        result.year = noYear;
        if (published->ratios.contains(indicator.id))
            result.origin =
                tr("Fiscal years %1. %2").arg(published->ratios[indicator.id].years, publishedCredit());
    }
    for (const int peer : peers().positions(indicator, when)) {
        if (!isMissing(peers().sheet().value(indicator.node, peer)))
            result.inputs.push_back(workingElsewhere(indicator, peers().sheet(), peer));
    }
    return result;
}

Working CompanyReview::workingElsewhere(const Indicator& indicator, const Sheet& sheet, int position) const
{
    Working result = withoutTopics(workingOf(indicator, position, sheet, catalogue(), m_workbench->data()));
    result.name = QString("%1: %2").arg(sheet.panel().companyOf(sheet.rows()[position]), result.name);
    return result;
}

Working withoutTopics(Working working)
{
    working.topic.clear();
    for (Working& input : working.inputs)
        input = withoutTopics(std::move(input));
    return working;
}

} // namespace tickmark
