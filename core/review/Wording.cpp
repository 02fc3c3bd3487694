#include "core/review/Wording.h"

#include "core/review/Assessment.h"
#include "core/review/Findings.h"
#include "core/review/MonthlyFigures.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {

QString periodHeading(const CompanyReview& review, int position)
{
    const RowFacts& facts = review.results().facts();
    const int row = review.results().rows()[position];
    QStringList oddities;
    const CompanyPeriod& period = review.results().panel().row(row);
    if (period.basis == Basis::Draft)
        oddities << basisName(period.basis);
    if (period.annualisedFrom > 0)
        oddities << tr("annualised");
    if (facts.months(row) != monthsInYear)
        oddities << tr("%1 months").arg(facts.months(row));
    if (facts.currency(row) != facts.currency(review.row()) && !facts.currency(row).isEmpty())
        oddities << facts.currency(row);
    const QString year = yearName(review.results().year(position));
    return oddities.isEmpty() ? year : QString("%1 (%2)").arg(year, oddities.join(", "));
}

QString describeCompany(const CompanyReview& review)
{
    const RowFacts& facts = review.results().facts();
    const CompanyPeriod& own = review.period();
    QString period = review.year() == noYear
                         ? QString()
                         : tr("Fiscal year %1").arg(periodHeading(review, review.position()));
    if (own.end.isValid())
        period = tr("%1 months to %2")
                     .arg(own.annualisedFrom > 0 ? own.annualisedFrom : facts.months(review.row()))
                     .arg(own.end.toString(Qt::ISODate));
    if (own.end.isValid() && own.annualisedFrom > 0)
        period = tr("%1, annualised").arg(period);
    if (own.end.isValid() && own.basis == Basis::Draft)
        period = tr("%1, draft").arg(period);
    QStringList parts{period, industryName(facts.industry(review.row())), facts.currency(review.row())};
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString describeMateriality(const CompanyReview& review)
{
    const Materiality& figures = review.materiality(review.position());
    return isMissing(figures.overall)
               ? tr("No materiality: %1").arg(figures.basis)
               : tr("Materiality %1 (%2)")
                     .arg(review.money(figures.overall, review.position()), figures.basis);
}

QString describeMaterialityLevels(const CompanyReview& review, const MaterialityPolicy& policy)
{
    const Materiality figures = review.materialityUnder(policy, review.position());
    if (isMissing(figures.overall))
        return tr("There is no materiality: %1.").arg(figures.basis);
    const auto money = [&](double amount) { return review.money(amount, review.position()); };
    return tr("Materiality is %1 (%2), performance materiality %3, and the trivial amount %4.")
        .arg(money(figures.overall), figures.basis, money(figures.performance), money(figures.trivial));
}

QString describePeers(const CompanyReview& review)
{
    const PublishedIndustry* published = review.peers().published();
    const QString who = tr("The peers are %1.").arg(review.peers().description());
    return published ? who + ' ' + publishedCredit() : who;
}

QString describeThresholds(const CompanyReview& review)
{
    const double threshold = moneyThreshold(review, review.position());
    if (isMissing(threshold))
        return tr("There is no threshold in money, so no difference can be judged.");
    return tr("A difference of at least %1 and %2 of the expectation is an exception, marked Watch. One that "
              "also "
              "reaches materiality in the direction of concern is marked Alert.")
        .arg(review.money(threshold, review.position()), formatPercent(review.planning().percentThreshold));
}

QString describeSignals(const CompanyReview& review, int shown)
{
    const std::vector<Signal> all = signalsOf(review, review.position());
    const auto clear = std::ranges::count(all, Flag::Clear, &Signal::flag);
    const auto unknown = std::ranges::count(all, Flag::Unknown, &Signal::flag);
    const auto flagged = std::ssize(all) - clear - unknown;
    const QString counts = tr("Of %1 tests: %2 flagged, %3 clear, %4 unknown.")
                               .arg(all.size())
                               .arg(flagged)
                               .arg(clear)
                               .arg(unknown);
    if (flagged > shown)
        return counts + ' ' +
               tr("These are the %1 that weigh most. A flag is a reason to look, not a verdict.").arg(shown);
    return counts + ' ' +
           (flagged > 0 ? tr("A flag is a reason to look, not a verdict.")
                        : tr("What is unknown may still be wrong."));
}

QStringList reviewCautions(const CompanyReview& review)
{
    QStringList cautions;
    const auto stale = std::ranges::count_if(review.engagement().findings, [&](const Finding& each) {
        return !changesSince(each, review).isEmpty();
    });
    if (stale > 0)
        cautions << (stale == 1 ? tr("One finding rests on figures that have since changed.")
                                : tr("%1 findings rest on figures that have since changed.").arg(stale));
    if (const int months = review.results().facts().months(review.row()); months != 12)
        cautions << tr("The period is %1 months long. Expectations allow for that; ratios that do not are "
                       "starred.")
                        .arg(months);
    if (const int months = review.period().annualisedFrom)
        cautions << tr("Only %1 months have passed, and last year has no figures for the same months. Income "
                       "and cash flows are scaled up to a year, which takes no account of seasons.")
                        .arg(months);
    for (const MonthlyFigures::Standout& standout : monthlyFigures(review).standouts)
        cautions << standout.sentence;
    if (review.results().facts().isFinancial(review.row()))
        cautions << tr(
            "The company is classed as financial, like a bank, so the published scores do not apply.");
    const std::vector<TieOut> checks = tieOuts(review.context().data(), review.row());
    if (const auto broken = std::ranges::find(checks, false, &TieOut::ties); broken != checks.end())
        cautions << tr("The statements do not tie: \"%1\" is out by %2.")
                        .arg(broken->name, review.money(std::abs(broken->difference()), review.position()));
    const Panel& panel = review.results().panel();
    if (!panel.first(ColumnKind::Item) && !panel.first(ColumnKind::Indicator))
        cautions << tr("The tests need statements, and the project holds none.");
    else if (!panel.first(ColumnKind::Item))
        cautions << tr("The tests need statements, and the project holds only ready-made indicators. They "
                       "are under Ratios.");
    else if (review.results().yearEarlier(review.position()) < 0 &&
             review.planning().basis <= ExpectationBasis::Trend)
        cautions << tr("There are no comparable figures for the year before, so most tests cannot be made.");
    return cautions;
}

} // namespace tickmark
