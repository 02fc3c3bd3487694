#include "core/review/Findings.h"

#include "core/review/Assessment.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QUuid>

#include <algorithm>

namespace tickmark {
namespace {

std::optional<double> ifKnown(double value)
{
    return isMissing(value) ? std::nullopt : std::optional(value);
}

std::optional<double> currentValue(const RecordedFigure& figure, const CompanyReview& review)
{
    const Column* column = review.context().panel().find(figure.kind, figure.id);
    const int position = review.positionOf(figure.year);
    return column && position >= 0 ? ifKnown(column->values[review.results().rows()[position]])
                                   : std::nullopt;
}

std::vector<RecordedFigure> figuresOf(const CompanyReview& review, const std::vector<FormulaCell>& cells)
{
    std::vector<RecordedFigure> figures;
    for (const FormulaCell cell : cells) {
        for (const FormulaCell leaf : figuresBehind(review.results(), cell)) {
            const Node& node = review.catalogue().graph()[leaf.node];
            const RecordedFigure figure{node.op == Op::Item ? ColumnKind::Item : ColumnKind::Indicator,
                                        node.name, review.results().year(leaf.position)};
            if (std::ranges::count(figures, figure) == 0)
                figures.push_back(figure);
        }
    }
    return figures;
}

template <typename Signed>
Signed withoutLapsedReview(Signed before, Signed after)
{
    before.prepared = after.prepared;
    if (after.reviewed == before.reviewed && after != before)
        after.reviewed = {};
    return after;
}

/// Allows for the last digits, in which two machines' mathematics may differ.
bool differ(std::optional<double> before, std::optional<double> now)
{
    return before && now ? std::abs(*before - *now) > 1e-9 * std::abs(*before) : before != now;
}

} // namespace

const Finding* recordedFinding(const CompanyReview& review, const QString& topic, int year)
{
    for (const Finding& finding : review.engagement().findings) {
        if (!topic.isEmpty() && finding.topic == topic && finding.year == year)
            return &finding;
    }
    return nullptr;
}

Finding findingOn(const CompanyReview& review, const QString& topic, int year)
{
    if (const Finding* recorded = recordedFinding(review, topic, year))
        return *recorded;
    Finding finding{.id = QUuid::createUuid().toString(QUuid::WithoutBraces), .year = year, .topic = topic};
    if (const Analytic* analytic = review.context().findAnalytic(topic)) {
        finding.assertion = analytic->assertion;
        finding.response = analytic->response;
    }
    static const QJsonArray forScores = jsonResource("review/score-responses.json").array();
    for (const QJsonValue usual : forScores) {
        if (usual["scores"].toArray().contains(topic)) {
            finding.assertion = translatedText(usual.toObject(), "assertion");
            finding.response = translatedText(usual.toObject(), "response");
        }
    }
    return onCurrentFigures(std::move(finding), review);
}

Finding onCurrentFigures(Finding finding, const CompanyReview& review)
{
    const int position = review.positionOf(finding.year);
    // Peers are chosen in the year under review.
    if (position >= 0 && position != review.position() && review.planning().basis == ExpectationBasis::Peers)
        return onCurrentFigures(std::move(finding), review.seenFrom(position));
    finding.prepared = finding.reviewed = {};
    finding.result = finding.materiality = std::nullopt;
    if (const auto cells =
            position < 0 ? std::vector<FormulaCell>() : cellsOf(review, finding.topic, position);
        !cells.empty()) {
        finding.observation = describeTopic(review, finding.topic, position);
        finding.figures = figuresOf(review, cells);
        finding.result = ifKnown(review.results().value(cells.front().node, position));
        if (const Analytic* analytic = review.context().findAnalytic(finding.topic)) {
            finding.result = ifKnown(assess(review, *analytic, position).difference);
            finding.materiality = ifKnown(review.materiality(position).overall);
        }
    }
    for (RecordedFigure& figure : finding.figures)
        figure.value = currentValue(figure, review);
    return finding;
}

QStringList changesSince(const Finding& finding, const CompanyReview& review)
{
    QStringList changes;
    const auto report = [&](const QString& what, std::optional<double> before, std::optional<double> now,
                            Unit unit) {
        const auto text = [&](std::optional<double> value) {
            return value ? formatValue(*value, unit) : tr("unknown");
        };
        changes << tr("%1 was %2 and is now %3.").arg(what, text(before), text(now));
    };
    for (const RecordedFigure& figure : finding.figures) {
        const Indicator* item =
            figure.kind == ColumnKind::Item ? review.catalogue().find(figure.id) : nullptr;
        if (const std::optional<double> now = currentValue(figure, review); now != figure.value)
            report(tr("%1 for %2").arg(item ? item->name : figure.id, yearName(figure.year)), figure.value,
                   now, item ? item->unit : Unit::Number);
    }
    const Finding current = onCurrentFigures(finding, review);
    if (changes.isEmpty() && differ(finding.result, current.result)) {
        const Indicator* indicator = review.context().findIndicator(finding.topic);
        report(finding.materiality ? tr("The difference from expectation") : tr("The value"), finding.result,
               current.result, indicator ? indicator->unit : Unit::Money);
    }
    if (differ(finding.materiality, current.materiality))
        report(tr("Materiality"), finding.materiality, current.materiality, Unit::Money);
    return changes;
}

Finding amended(const Finding& before, Finding after)
{
    Finding compared = before;
    compared.status = after.status;
    return withoutLapsedReview(compared, std::move(after));
}

PaperCover amended(const PaperCover& before, PaperCover after)
{
    return withoutLapsedReview(before, std::move(after));
}

QString findingTitle(const Finding& finding, const ReviewContext& context)
{
    if (!finding.topic.isEmpty())
        return topicName(context, finding.topic);
    const QString words = finding.observation.simplified();
    constexpr int longestTitle = 60;
    if (words.isEmpty())
        return tr("Another matter");
    return words.size() <= longestTitle ? words : words.left(longestTitle - 1) + u'…';
}

QString describeSignOff(const SignOff& signOff)
{
    return signOff.name.isEmpty() ? tr("Not signed")
                                  : signOff.name + ", " + signOff.date.toString(Qt::ISODate);
}

Working findingWorking(const Finding& finding, const CompanyReview& review)
{
    const int position = review.positionOf(finding.year);
    if (position < 0 || cellsOf(review, finding.topic, position).empty())
        return {};
    return topicWorking(review.seenFrom(position), finding.topic, position);
}

QString usualPurpose()
{
    return tr("To find the balances and movements that depart from expectation, and so to direct the audit "
              "to where a material misstatement is most likely.");
}

QStringList usualAssertions(const ReviewContext& context)
{
    QStringList assertions;
    for (const Analytic& analytic : context.analytics())
        assertions << analytic.assertion;
    assertions.removeDuplicates();
    assertions.sort();
    return assertions;
}

QString paperDigest(const CompanyReview& review)
{
    Engagement covered{review.planning(), review.engagement().findings};
    std::erase_if(covered.findings, [&](const Finding& each) { return each.year != review.year(); });
    std::erase_if(covered.planning.budget,
                  [&](const auto& entry) { return entry.first.second > review.year(); });
    for (Finding& finding : covered.findings)
        finding.prepared = finding.reviewed = {};
    QByteArray content = storedForm(covered);
    for (const LineItem& item : lineItems()) {
        for (int position = 0; position <= review.position(); ++position) {
            if (const double value = review.value(item.id, position); !isMissing(value))
                content += item.id.toUtf8() + QByteArray::number(review.results().year(position)) + '=' +
                           exactNumber(value);
        }
    }
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
}

PaperCover standingCover(const CompanyReview& review)
{
    PaperCover cover = review.engagement().cover(review.year());
    if (cover.signedDigest != paperDigest(review))
        cover.prepared = cover.reviewed = {};
    return cover;
}

QString describeCover(const CompanyReview& review)
{
    const PaperCover cover = standingCover(review);
    if (cover != review.engagement().cover(review.year()))
        return tr(
            "The figures, planning or findings have changed since the work paper was signed. Sign it again.");
    return tr("Prepared: %1. Reviewed: %2.")
        .arg(describeSignOff(cover.prepared), describeSignOff(cover.reviewed));
}

} // namespace tickmark
