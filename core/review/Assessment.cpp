#include "core/review/Assessment.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

NodeId ownExpectation(const CompanyReview& review, const Analytic& analytic)
{
    return review.planning().basis == ExpectationBasis::Trend ? analytic.fromTrend : analytic.fromLastYear;
}

/// The analytic's amount, worked out from the imported budget for the same period.
double importedBudget(const CompanyReview& review, const Analytic& analytic, int position)
{
    const CompanyPeriod& period = review.results().panel().row(review.results().rows()[position]);
    const bool isPart = period.months > 0 && period.months < monthsInYear && period.end.isValid();
    DatasetPtr budget = review.context().data().budget();
    if (budget && isPart)
        budget = budget->partYears();
    const int company = budget ? budget->panel().findCompany(review.company()) : -1;
    if (company < 0)
        return missing;
    const int row = isPart ? budget->panel().findPart(company, monthNumberOf(period.end), period.months)
                           : budget->panel().findRow(company, period.year);
    if (row < 0)
        return missing;
    FormulaResults results(budget->panel(), review.catalogue().graph(), std::vector{analytic.actual});
    results.compute({row});
    return results.value(analytic.actual, 0);
}

Reading expectation(const CompanyReview& review, const Analytic& analytic, int position)
{
    const int year = review.results().year(position);
    if (review.planning().basis == ExpectationBasis::Budget) {
        const double typed = review.planning().budgetFor(analytic.id, year);
        const double budget = isMissing(typed) ? importedBudget(review, analytic, position) : typed;
        return {budget, isMissing(budget)
                            ? tr("No budget has been imported or entered for %1.").arg(yearName(year))
                            : QString()};
    }
    if (review.planning().basis != ExpectationBasis::Peers)
        return review.read(ownExpectation(review, analytic), position);
    Reading reading = review.read(analytic.peers.driver, position);
    reading.value *= review.peers().quartiles(review.catalogue().at(analytic.peers.rate), year).median;
    if (isMissing(reading.value) && reading.gap.isEmpty())
        reading.gap = tr("Too few peers report the figures needed.");
    return reading;
}

QString basisWords(const CompanyReview& review, const Analytic& analytic)
{
    switch (review.planning().basis) {
    case ExpectationBasis::LastYear:
        return tr("what last year's %1 implies").arg(analytic.own.rateWords);
    case ExpectationBasis::Trend:
        return tr("what the trend in the %1 implies").arg(analytic.own.rateWords);
    case ExpectationBasis::Peers:
        return tr("what the peers' %1 implies").arg(analytic.peers.rateWords);
    case ExpectationBasis::Budget:
        break;
    }
    return tr("the budget");
}

Flag judge(const CompanyReview& review, const Assessment& found, double threshold)
{
    constexpr double rounding = 1 - 1e-12; // a difference of exactly the threshold counts
    const double size = std::abs(found.difference);
    if (size == 0 || size < rounding * threshold ||
        size < rounding * review.planning().percentThreshold * std::abs(found.expected))
        return Flag::Clear;
    const bool isConcerning =
        found.analytic->concern == (found.difference > 0 ? Concern::High : Concern::Low);
    return isConcerning && found.timesMateriality >= rounding ? Flag::Alert : Flag::Watch;
}

Working amountWorking(const CompanyReview& review, const QString& name, NodeId node, int position)
{
    const Node& step = review.catalogue().graph()[node];
    if (step.op == Op::Item || step.op == Op::Named)
        return review.working(review.catalogue().at(step.name), position);
    return review.working({.name = name, .unit = Unit::Money, .node = node}, position);
}

} // namespace

double moneyThreshold(const CompanyReview& review, int position)
{
    if (review.planning().moneyThreshold == 0)
        return review.materiality(position).performance;
    const bool isConfirmed = review.results().facts().isUnitConfirmed(review.results().rows()[position]);
    return isConfirmed ? review.planning().moneyThreshold : missing;
}

Assessment assess(const CompanyReview& review, const Analytic& analytic, int position)
{
    const Reading actual = review.read(analytic.actual, position);
    Assessment found{.analytic = &analytic, .position = position, .actual = actual.value};
    if (!analytic.hasExpectation()) {
        const Reading holds = review.read(analytic.condition, position);
        if (!isMissing(holds.value))
            found.flag = holds.value != 0 ? analytic.conditionFlag : Flag::Clear;
        found.difference = found.flag > Flag::Clear ? actual.value : missing;
        found.timesMateriality = found.difference / review.materiality(position).overall;
        found.gap = holds.gap;
        found.marks = holds.marks;
        return found;
    }
    const Reading expected = expectation(review, analytic, position);
    found.expected = expected.value;
    found.difference = actual.value - expected.value;
    if (std::abs(found.difference) < 1e-12 * std::abs(actual.value))
        found.difference = 0;
    found.share = expected.value != 0 ? found.difference / std::abs(expected.value) : missing;
    found.timesMateriality = std::abs(found.difference) / review.materiality(position).overall;
    found.marks = actual.marks + expected.marks;
    found.marks.removeDuplicates();
    found.gap = actual.gap.isEmpty() ? expected.gap : actual.gap;
    const double threshold = moneyThreshold(review, position);
    if (found.gap.isEmpty() && isMissing(threshold))
        found.gap = tr("There is no threshold in money. Set materiality, or confirm the file's unit.");
    if (found.gap.isEmpty())
        found.flag = judge(review, found, threshold);
    return found;
}

QString describe(const CompanyReview& review, const Assessment& assessment)
{
    const Analytic& analytic = *assessment.analytic;
    if (isMissing(assessment.difference))
        return assessment.flag == Flag::Clear
                   ? tr("%1: not the case.").arg(analytic.name)
                   : tr("%1 cannot be judged. %2").arg(analytic.name, assessment.gap);
    QString amount = review.money(std::abs(assessment.difference), assessment.position);
    if (analytic.hasExpectation() && assessment.difference == 0)
        return analytic.sentence.arg(tr("just %1").arg(basisWords(review, analytic))) + '.';
    if (analytic.hasExpectation())
        amount = (assessment.difference > 0 ? tr("%1 above %2") : tr("%1 below %2"))
                     .arg(amount, basisWords(review, analytic));
    const double times = assessment.timesMateriality;
    return isMissing(times) ? analytic.sentence.arg(amount) + '.'
                            : tr("%1, %2 times materiality.")
                                  .arg(analytic.sentence.arg(amount), formatNumber(times, times < 100));
}

Working actualWorking(const CompanyReview& review, const Analytic& analytic, int position)
{
    return amountWorking(review, analytic.name, analytic.actual, position);
}

Working expectedWorking(const CompanyReview& review, const Analytic& analytic, int position)
{
    const QString name = tr("%1: expected").arg(analytic.name);
    if (review.planning().basis <= ExpectationBasis::Trend)
        return amountWorking(review, name, ownExpectation(review, analytic), position);
    const Reading reading = expectation(review, analytic, position);
    Working working{.name = name,
                    .year = review.results().year(position),
                    .value = formatValue(reading.value, Unit::Money),
                    .notes = reading.gap.isEmpty() ? reading.marks : QStringList{reading.gap}};
    if (review.planning().basis == ExpectationBasis::Budget) {
        const bool isTyped =
            !isMissing(review.planning().budgetFor(analytic.id, review.results().year(position)));
        working.origin = isTyped ? tr("The budget, as it was typed") : tr("The budget, as it was imported");
        return working;
    }
    const Working rate = review.peerWorking(review.catalogue().at(analytic.peers.rate), position);
    const Working driver = amountWorking(review, tr("This year's base"), analytic.peers.driver, position);
    working.formula = rate.name + " × " + driver.name;
    working.filled = rate.value + " × " + driver.value;
    working.inputs = {rate, driver};
    return working;
}

Working assessmentWorking(const CompanyReview& review, const Assessment& assessment)
{
    const Analytic& analytic = *assessment.analytic;
    const int position = assessment.position;
    Working working =
        review.working({.node = analytic.hasExpectation() ? analytic.actual : analytic.condition}, position);
    working.name = analytic.name;
    working.value = assessment.flag == Flag::Clear && !analytic.hasExpectation()
                        ? tr("No")
                        : formatValue(assessment.difference, Unit::Money);
    working.explanation = describe(review, assessment);
    working.notes = assessment.marks;
    working.origin.clear();
    working.topic = analytic.id;
    if (analytic.hasExpectation()) {
        working.name = tr("%1: difference from expectation").arg(analytic.name);
        working.inputs = {actualWorking(review, analytic, position),
                          expectedWorking(review, analytic, position)};
        working.formula = tr("Actual − expected");
        working.filled = working.inputs[0].value + " − " + working.inputs[1].value;
    }
    working.inputs.push_back(review.materialityWorking(position));
    return working;
}

std::vector<ScorePart> partsOf(const CompanyReview& review, const Score& score, int position)
{
    std::vector<ScorePart> parts;
    for (const ScoreTerm& term : score.terms) {
        const Node& taken =
            review.catalogue().graph()[branchTaken(review.results(), {term.node, position}).node];
        const double value = review.results().value(term.node, position);
        parts.push_back({term.name.isEmpty() ? review.catalogue().at(taken.name).name : term.name, term.node,
                         term.weight, term.weight * (value - term.neutral)});
    }
    return parts;
}

QString describe(const CompanyReview& review, const Score& score, int position)
{
    const Indicator& indicator = review.catalogue().at(score.id);
    const Reading reading = review.read(indicator.node, position);
    const ScoreZone* zone = score.zoneOf(reading.value);
    if (!zone)
        return tr("%1 has no value. %2").arg(indicator.name, reading.gap);
    QString sentence = tr("%1 is %2 (%3).")
                           .arg(indicator.name, formatValue(reading.value, indicator.unit),
                                zone->name.left(1).toLower() + zone->name.mid(1));
    const std::vector<ScorePart> parts = partsOf(review, score, position);
    const double direction = indicator.concern == Concern::Low ? -1 : 1;
    const auto largest =
        std::ranges::max_element(parts, {}, [&](const ScorePart& part) { return direction * part.points; });
    if (zone->flag > Flag::Clear && indicator.unit != Unit::Whole && largest != parts.end() &&
        direction * largest->points > 0)
        sentence += ' ' + tr("%1 weighs most.").arg(largest->name);
    return sentence;
}

std::vector<Signal> signalsOf(const CompanyReview& review, int position)
{
    std::vector<Signal> found;
    for (const Analytic& analytic : review.context().analytics()) {
        const Assessment assessment = assess(review, analytic, position);
        found.push_back({analytic.id, analytic.theme, assessment.flag,
                         isMissing(assessment.difference) ? 0 : std::abs(assessment.difference)});
    }
    for (const Score& score : review.catalogue().scores()) {
        const ScoreZone* zone = score.zoneOf(review.value(score.id, position));
        if (!score.flagTheme.isEmpty())
            found.push_back({score.id, score.flagTheme, zone ? zone->flag : Flag::Unknown});
    }
    return found;
}

std::vector<Signal> worthAsking(const CompanyReview& review)
{
    std::vector<Signal> found = signalsOf(review, review.position());
    std::erase_if(found, [](const Signal& each) { return each.flag <= Flag::Clear; });
    std::ranges::stable_sort(found, std::greater(),
                             [](const Signal& each) { return std::pair(each.flag, each.amount); });
    return found;
}

Flag worstOf(const std::vector<Signal>& some)
{
    if (some.empty())
        return Flag::Unknown;
    const auto [least, most] = std::ranges::minmax(some, {}, &Signal::flag);
    return most.flag > Flag::Clear ? most.flag : least.flag;
}

QString describeTopic(const CompanyReview& review, const QString& topic, int position)
{
    if (const Analytic* analytic = review.context().findAnalytic(topic))
        return describe(review, assess(review, *analytic, position));
    if (const Score* score = review.catalogue().findScore(topic))
        return describe(review, *score, position);
    const Indicator* indicator = review.context().findIndicator(topic);
    if (!indicator)
        return {};
    const auto valueAt = [&](int at) {
        return formatValue(review.results().value(indicator->node, at), indicator->unit);
    };
    const int previous = review.results().yearEarlier(position);
    return previous < 0 ? tr("%1: %2.").arg(indicator->name, valueAt(position))
                        : tr("%1: %2, against %3 the year before.")
                              .arg(indicator->name, valueAt(position), valueAt(previous));
}

std::vector<FormulaCell> cellsOf(const CompanyReview& review, const QString& topic, int position)
{
    if (const Analytic* analytic = review.context().findAnalytic(topic)) {
        const std::array expectations{analytic->fromLastYear, analytic->fromTrend, analytic->actual,
                                      analytic->peers.driver};
        return {
            {analytic->actual, position},
            {analytic->hasExpectation() ? expectations[int(review.planning().basis)] : analytic->condition,
             position}};
    }
    std::vector<FormulaCell> cells;
    if (const Indicator* indicator = review.context().findIndicator(topic)) {
        cells.push_back({indicator->node, position});
        if (const int previous = review.results().yearEarlier(position);
            previous >= 0 && indicator->kind != IndicatorKind::Score)
            cells.push_back({indicator->node, previous});
    }
    return cells;
}

Working topicWorking(const CompanyReview& review, const QString& topic, int position)
{
    if (const Analytic* analytic = review.context().findAnalytic(topic))
        return assessmentWorking(review, assess(review, *analytic, position));
    return review.working(*review.context().findIndicator(topic), position);
}

QString topicName(const ReviewContext& context, const QString& topic)
{
    if (const Analytic* analytic = context.findAnalytic(topic))
        return analytic->name;
    const Indicator* indicator = context.findIndicator(topic);
    return indicator ? indicator->name : topic;
}

QString flagName(Flag flag)
{
    return QStringList{tr("Unknown"), tr("Clear"), tr("Watch"), tr("Alert")}[int(flag)];
}

} // namespace tickmark
