#include "core/review/CompanyReview.h"

#include "core/support/Text.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tickmark {

CompanyReview::CompanyReview(ReviewContextPtr context, int row, Engagement engagement)
    : m_context(std::move(context)), m_row(row), m_engagement(std::move(engagement)),
      m_peers(std::make_shared<PeerGroup>(*m_context, row, m_engagement.planning.peers)),
      m_results(m_context->panel(), catalogue().graph(), m_context->nodes(), &m_context->peerStatistics())
{
    const auto rows = m_context->panel().rowsOf(m_context->panel().row(row).company);
    m_results.compute({rows.begin(), rows.end()});
    for (int at = 0; at < m_results.size(); ++at)
        m_materiality.push_back(materialityUnder(planning().materiality, at));
}

CompanyReview CompanyReview::seenFrom(int position) const
{
    return {m_context, m_results.rows()[position], m_engagement};
}

CompanyReview CompanyReview::withFigures(const Overrides& figures) const
{
    CompanyReview review = *this;
    review.m_results.compute(m_results.rows(), figures);
    return review;
}

Materiality CompanyReview::materialityUnder(const MaterialityPolicy& policy, int position) const
{
    MaterialityBasis basis = policy.basis;
    double share = policy.share;
    if (basis == MaterialityBasis::Suggested) {
        // Profit is the usual basis, but a thin profit or a loss gives a figure that is too small to work to.
        constexpr double thinMargin = 0.02;
        const double revenue = value("revenue", position);
        const double profit = value("pretax_income", position);
        if (profit > 0 && !(profit < thinMargin * revenue))
            std::tie(basis, share) = std::pair(MaterialityBasis::PretaxIncome, 0.05);
        else if (revenue > 0)
            std::tie(basis, share) = std::pair(MaterialityBasis::Revenue, 0.005);
        else
            std::tie(basis, share) = std::pair(MaterialityBasis::TotalAssets, 0.01);
    }

    Materiality result;
    if (basis == MaterialityBasis::Fixed) {
        if (!m_results.facts().isUnitConfirmed(m_results.rows()[position]))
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
    const Panel& panel = m_context->panel();
    const int found = panel.findRow(panel.row(m_row).company, year);
    return found < 0 ? -1 : found - m_results.rows().front();
}

std::vector<int> CompanyReview::positionsInView(int count) const
{
    std::vector<int> positions(std::min(count, m_results.size()));
    std::iota(positions.begin(), positions.end(), std::max(0, position() + 1 - int(positions.size())));
    return positions;
}

QString CompanyReview::money(double amount, int position) const
{
    return formatMoney(amount, m_results.facts().currency(m_results.rows()[position]));
}

double CompanyReview::value(const QString& id, int position) const
{
    return m_results.value(catalogue().at(id).node, position);
}

History CompanyReview::history(NodeId node) const
{
    History result;
    for (int at = 0; at < m_results.size(); ++at) {
        if (m_results.year(at) == noYear && m_results.size() > 1)
            continue;
        while (!result.years.empty() && result.years.back() + 1 < m_results.year(at)) {
            result.years.push_back(result.years.back() + 1);
            result.values.push_back(missing);
        }
        result.years.push_back(m_results.year(at));
        result.values.push_back(m_results.value(node, at));
    }
    return result;
}

Reading CompanyReview::read(NodeId node, int position) const
{
    return readingOf(m_results, catalogue(), {node, position});
}

Working CompanyReview::working(const Indicator& indicator, int position) const
{
    return workingOf(indicator, position, m_results, catalogue(), m_context->data());
}

Working CompanyReview::materialityWorking(int position) const
{
    const Materiality& figures = materiality(position);
    Working result{.name = tr("Materiality"),
                   .year = m_results.year(position),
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
    const int when = m_results.year(position);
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
        if (!isMissing(peers().results().value(indicator.node, peer)))
            result.inputs.push_back(workingElsewhere(indicator, peers().results(), peer));
    }
    return result;
}

Working CompanyReview::workingElsewhere(const Indicator& indicator, const FormulaResults& results,
                                        int position) const
{
    Working result = withoutTopics(workingOf(indicator, position, results, catalogue(), m_context->data()));
    result.name = QString("%1: %2").arg(results.panel().companyOf(results.rows()[position]), result.name);
    return result;
}

Working withoutTopics(Working working)
{
    working.topic.clear();
    for (Working& input : working.inputs)
        input = withoutTopics(std::move(input));
    return working;
}

int CompanyReview::rowIn(const Panel& panel) const
{
    const int number = panel.findCompany(company());
    const int same = number < 0 ? -1 : panel.findRow(number, year());
    return number >= 0 && same < 0 ? panel.rowsOf(number).back() : same;
}

std::vector<int> reviewableYears(const Dataset& data, const QString& company)
{
    const std::vector<int> unfinished = data.unfinishedYears(company);
    std::set<int> years(unfinished.begin(), unfinished.end());
    if (const int number = data.panel().findCompany(company); number >= 0) {
        for (const int row : data.panel().rowsOf(number))
            years.insert(data.panel().row(row).year);
    }
    return {years.begin(), years.end()};
}

ReviewPtr reviewOf(const ReviewContextPtr& context, const QString& company, int year, Engagement engagement)
{
    const bool isUnfinished = std::ranges::count(context->data().unfinishedYears(company), year) > 0;
    const ReviewContextPtr used = isUnfinished ? context->yearToDate(company, year) : context;
    return std::make_shared<const CompanyReview>(
        used, used->panel().findRow(used->panel().findCompany(company), year), std::move(engagement));
}

} // namespace tickmark
