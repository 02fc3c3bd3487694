#include "core/report/WorkPaper.h"

#include "core/report/Arrangement.h"
#include "core/report/MonthViews.h"
#include "core/report/PaperParts.h"
#include "core/report/ReviewCharts.h"
#include "core/review/Findings.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int yearsShown = 5;
constexpr int mostQuestions = 5;

Paragraph note(const QString& text)
{
    return {text, Tone::Muted};
}

void addTable(Blocks& blocks, const QString& heading, Table table)
{
    if (!table.rows.empty())
        blocks.insert(blocks.end(), {Heading{heading, 2}, std::move(table)});
}

Cell statusCell(const CompanyReview& review, const QString& topic)
{
    const Finding* finding = recordedFinding(review, topic, review.year());
    if (!finding)
        return {tr("None yet"), Tone::Muted};
    return changesSince(*finding, review).isEmpty() ? Cell{findingStatusNames()[int(finding->status)]}
                                                    : Cell{tr("Stale"), Tone::Caution};
}

Table signalTable(const CompanyReview& review, std::span<const Signal> some)
{
    Table table{.header = {tr("What stands out"), tr("Flag"), tr("Finding")}};
    for (const Signal& each : some)
        table.rows.push_back({{describeTopic(review, each.topic, review.position())},
                              {flagName(each.flag), toneOf(each.flag)},
                              statusCell(review, each.topic)});
    return table;
}

std::vector<Finding> findingsOfYear(const CompanyReview& review)
{
    std::vector<Finding> findings = review.engagement().findings;
    std::erase_if(findings, [&](const Finding& each) { return each.year != review.year(); });
    return findings;
}

/// The audit ratios, then the user's own. Where there are no statements, the imported indicators.
QStringList ratiosShown(const CompanyReview& review)
{
    QStringList ids = setsToShow(review.context()).front().members;
    for (const Indicator& own : review.catalogue().custom())
        ids << own.id;
    return ids;
}

bool hasValue(const CompanyReview& review, const Indicator& indicator)
{
    return !isMissing(review.results().value(indicator.node, review.position()));
}

Blocks summaryBlocks(const CompanyReview& review)
{
    Blocks blocks{coverTable(review)};
    QStringList cautions = reviewCautions(review);
    if (standingCover(review) != review.engagement().cover(review.year()))
        cautions << describeCover(review);
    if (!review.isUnitConfirmed())
        cautions << tr("The unit of the amounts has not been confirmed.");
    if (!cautions.isEmpty())
        blocks.push_back(Paragraph{cautions.join(' '), Tone::Caution});
    const std::vector<Signal> asking = worthAsking(review);
    addTable(
        blocks, tr("Most worth asking about"),
        signalTable(review, std::span(asking).first(std::min<std::size_t>(mostQuestions, asking.size()))));
    blocks.push_back(note(describeSignals(review, mostQuestions)));
    return blocks;
}

Blocks sourceBlocks(const ReviewPtr& review)
{
    Blocks blocks{sourceTable(*review), note(tr("Made with Tickmark %1. It supports the auditor's judgement, "
                                                "and claims compliance with no auditing standard.")
                                                 .arg(TICKMARK_VERSION))};
    addTable(blocks, tr("Tie-out"), tieOutTable(*review));
    addTable(blocks, tr("Figures that a later file changed"), revisionSchedule(review).table);
    return blocks;
}

Blocks expectationBlocks(const ReviewPtr& review)
{
    const MaterialityPolicy& policy = review->planning().materiality;
    const QStringList bases{
        tr("Each amount is expected to keep last year's relation to what drives it."),
        tr("Each amount is expected to follow the trend in its relation to what drives it."),
        tr("Each amount is set against the budget."),
        tr("Each amount is expected to bear the peers' median relation to what drives it. %1")
            .arg(describePeers(*review))};
    return {Paragraph{(describeMaterialityLevels(*review, policy) + ' ' + policy.reason).trimmed() + ' ' +
                      bases[int(review->planning().basis)] + ' ' + describeThresholds(*review)},
            expectationSchedule(review).table, note(scheduleKey())};
}

Blocks findingBlocks(const CompanyReview& review)
{
    Blocks blocks;
    for (const Finding& finding : findingsOfYear(review))
        addTable(blocks, findingTitle(finding, review.context()), standingFindingTable(finding, review));
    std::vector<Signal> open = worthAsking(review);
    std::erase_if(open,
                  [&](const Signal& each) { return recordedFinding(review, each.topic, review.year()); });
    addTable(blocks, tr("Exceptions with no conclusion yet"), signalTable(review, open));
    if (blocks.empty())
        blocks.push_back(
            Paragraph{tr("No test raised an exception, and no finding is recorded for this year.") + ' ' +
                      describeSignals(review, 0)});
    return blocks;
}

Blocks assertionBlocks(const CompanyReview& review)
{
    std::vector<Finding> matters = findingsOfYear(review);
    for (const Signal& each : worthAsking(review)) {
        if (!recordedFinding(review, each.topic, review.year()))
            matters.push_back(findingOn(review, each.topic, review.year()));
    }
    std::map<QString, QStringList> risks;
    Table responses{.header = {tr("Matter"), tr("Response")}, .textColumns = 2};
    for (const Finding& matter : matters) {
        const QString title = findingTitle(matter, review.context());
        for (const QString& part : matter.assertion.split(',')) {
            if (const QString assertion = part.trimmed(); !assertion.isEmpty())
                risks[assertion.left(1).toUpper() + assertion.mid(1)] << title;
        }
        const bool isPlanned = std::ranges::count(review.engagement().findings, matter.id, &Finding::id) > 0;
        if (!matter.response.trimmed().isEmpty())
            responses.rows.push_back(
                {{title}, {(isPlanned ? tr("Planned: %1") : tr("Usual: %1")).arg(matter.response)}});
    }
    Table table{.header = {tr("Assertion"), tr("Put at risk by")}, .textColumns = 2};
    for (const auto& [assertion, titles] : risks)
        table.rows.push_back({{.text = assertion, .isStrong = true}, {titles.join("; ")}});
    Blocks blocks;
    if (!table.rows.empty())
        blocks.push_back(table);
    addTable(blocks, tr("Responses"), responses);
    return blocks;
}

Blocks ratioBlocks(const ReviewPtr& review)
{
    constexpr int mostCharts = 4;
    constexpr int noNamedPeers = 0;
    Blocks blocks{Paragraph{describePeers(*review)},
                  ratioSchedule(review, ratiosShown(*review), yearsShown).table, note(scheduleKey())};
    addTable(blocks, tr("Against the peers' quartiles"),
             comparisonSchedule(review, ratiosShown(*review), noNamedPeers).table);
    int charts = 0;
    for (const char* id : {"receivable_days", "gross_margin", "inventory_days", "cash_flow_margin",
                           "net_margin", "current_ratio"}) {
        const Indicator& ratio = review->catalogue().at(id);
        if (review->position() > 0 && hasValue(*review, ratio) && charts++ < mostCharts)
            blocks.push_back(Figure{.chart = trendChart(*review, ratio), .aspect = 0.7, .isHalf = true});
    }
    return blocks;
}

Blocks peerNameBlocks(const CompanyReview& review)
{
    QStringList names;
    for (const PeerGroup::Member& member : review.peers().members())
        names << review.context().panel().companyOf(member.row);
    return names.isEmpty() ? Blocks() : Blocks{Paragraph{names.join("; ") + '.'}};
}

/// The zone is named as well as tinted, since the paper may be printed in grey.
Table scoreTable(const ReviewPtr& review)
{
    Table table = scoreSchedule(review, yearsShown).table;
    for (Cell& cell : table.rows | std::views::join) {
        for (const Flag flag : {Flag::Watch, Flag::Alert}) {
            if (cell.tone == toneOf(flag))
                cell.text = QString("%1: %2").arg(flagName(flag), cell.text);
        }
    }
    return table;
}

Blocks scoreBlocks(const ReviewPtr& review)
{
    Blocks blocks{Paragraph{tr("Even the best published models raise many false alarms for each fraud. A "
                               "score is a reason to look.")},
                  scoreTable(review), note(scheduleKey())};
    Table readings{.header = {tr("Reading"), tr("The score's record")}, .textColumns = 2};
    Blocks charts;
    for (const Score& score : review->catalogue().scores()) {
        const ScoreZone* zone = score.zoneOf(review->value(score.id, review->position()));
        if (zone)
            readings.rows.push_back(
                {{describe(*review, score, review->position())}, {score.record, Tone::Muted}});
        if (zone && !score.flagTheme.isEmpty())
            charts.push_back(
                Figure{contributionChart(*review, score),
                       tr("The baseline is %1.").arg(formatValue(score.baseline(), Unit::Number)),
                       0.12 + 0.028 * double(score.terms.size())});
    }
    addTable(blocks, tr("The readings, and each score's record"), readings);
    blocks.insert(blocks.end(), charts.begin(), charts.end());
    return blocks;
}

/// The amounts, with the change and the common-size share of the year under review beside them.
Table statementTable(const ReviewPtr& review, Statement statement)
{
    const Schedule amounts = statementSchedule(review, statement, StatementView::Amounts, yearsShown - 1);
    Table table = amounts.table;
    for (const StatementView view : {StatementView::Growth, StatementView::CommonSize}) {
        const Schedule other = statementSchedule(review, statement, view, 1);
        if (other.lines.empty())
            continue;
        table.header << other.table.header.first();
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const auto same =
                std::ranges::find(other.lines, amounts.lines[row].topic, &Schedule::Line::topic);
            table.rows[row].push_back(
                same == other.lines.end() ? Cell() : other.table.rows[same - other.lines.begin()].back());
        }
    }
    const auto isNil = [zero = formatNumber(0), dash = formatNumber(missing)](const Cell& cell) {
        return cell.text == zero || cell.text == dash;
    };
    std::erase_if(table.rows, [&](const std::vector<Cell>& cells) {
        const auto years = std::span(cells).subspan(1, amounts.table.header.size() - 1);
        return !cells.front().isStrong && std::ranges::all_of(years, isNil);
    });
    return table;
}

Blocks statementBlocks(const ReviewPtr& review)
{
    Blocks blocks;
    for (const Statement statement :
         {Statement::Income, Statement::Balance, Statement::CashFlow, Statement::Other})
        addTable(blocks, statementName(statement), statementTable(review, statement));
    if (!blocks.empty())
        blocks.push_back(note(tr("Lines that are nil or unknown in every year shown are left out.") + ' ' +
                              scheduleKey()));
    return blocks;
}

/// The names of the tests, scores and ratios of the paper, under each sentence that `remarks` gives for them.
Table remarkTable(const CompanyReview& review, const QString& heading,
                  const std::function<QStringList(const Reading&)>& remarks)
{
    std::map<QString, QStringList> names;
    const auto add = [&](const QString& name, const Reading& reading) {
        for (const QString& remark : remarks(reading))
            names[remark] << name;
    };
    for (const Analytic& analytic : review.context().analytics()) {
        const Assessment found = assess(review, analytic, review.position());
        add(analytic.hasExpectation() ? tr("%1 against expectation").arg(analytic.name) : analytic.name,
            {found.difference, found.gap, found.marks});
    }
    for (const QString& id : review.catalogue().findSet("scores")->members + ratiosShown(review)) {
        const Indicator& indicator = *review.context().findIndicator(id);
        add(indicator.name, review.read(indicator.node, review.position()));
    }
    Table table{.header = {heading, tr("Affects")}, .textColumns = 2};
    for (const auto& [remark, affected] : names)
        table.rows.push_back({{remark}, {affected.join("; ")}});
    return table;
}

Blocks gapBlocks(const CompanyReview& review)
{
    const Table gaps = remarkTable(review, tr("Reason"), [](const Reading& reading) {
        return reading.gap.isEmpty() ? QStringList() : QStringList{reading.gap};
    });
    if (gaps.rows.empty())
        return {Paragraph{tr("Every test, score and ratio has a value for this year.")}};
    return {Paragraph{tr("These have no value for this year, and give no comfort.")}, gaps};
}

Blocks variantBlocks(const CompanyReview& review)
{
    Table variants{.header = {tr("Score"), tr("Variant")}, .textColumns = 2};
    for (const Score& score : review.catalogue().scores()) {
        if (const Indicator& indicator = review.catalogue().at(score.id); hasValue(review, indicator))
            variants.rows.push_back({{indicator.name + '\n' + indicator.source}, {score.variant}});
    }
    Table own{.header = {tr("Name"), tr("Formula")}, .textColumns = 2};
    for (const Indicator& formula : review.catalogue().custom())
        own.rows.push_back({{formula.name}, {formula.formula}});
    const Table typed = overrideTable(review);
    Blocks blocks;
    if (typed.rows.empty())
        blocks.push_back(Paragraph{tr("No figure was typed or overridden.")});
    addTable(blocks, tr("Typed figures"), typed);
    addTable(blocks, tr("Assumptions"), remarkTable(review, tr("Starred because"), &Reading::marks));
    addTable(blocks, tr("Variants of the scores"), variants);
    addTable(blocks, tr("Formulas written for this project"), own);
    return blocks;
}

} // namespace

Document workPaper(const ReviewPtr& review)
{
    Document document{.title = review->company(),
                      .subtitle = review->year() == noYear
                                      ? tr("Analytical review")
                                      : tr("Analytical review of %1").arg(review->year()),
                      .stamp = review->context().data().isSimulated() ? tr("Simulated data") : QString()};
    addSection(document, section("summary", tr("Summary")), summaryBlocks(*review));
    addSection(document, section("flags", tr("Flags by theme and year")),
               {note(tr("A theme is clear only where each of its tests could be made.")),
                flagSchedule(review, yearsShown).table});
    addSection(document, section("expectations", tr("Materiality and expectations")),
               expectationBlocks(review));
    addSection(document, section("findings", tr("Exceptions and findings")), findingBlocks(*review));
    addSection(document, section("assertions", tr("Risks by assertion")), assertionBlocks(*review));
    addSection(document, section("ratios", tr("Ratios")), ratioBlocks(review));
    // The project's other companies may be other clients, whose names must not reach this client's file.
    addSection(document, {.text = tr("The peers by name"), .sectionId = "peer-names", .isOptional = true},
               peerNameBlocks(*review));
    if (Blocks months = monthBlocks(*review); !months.empty())
        addSection(document, section("months", tr("Month by month")), std::move(months));
    addSection(document, section("scores", tr("Published scores")), scoreBlocks(review));
    addSection(document, section("statements", tr("Statements")), statementBlocks(review));
    addSection(document, section("gaps", tr("What could not be computed")), gapBlocks(*review));
    addSection(document, section("sources", tr("Sources and tie-out")), sourceBlocks(review));
    addSection(document, section("variants", tr("Variants and overrides")), variantBlocks(*review));
    return document;
}

} // namespace tickmark
