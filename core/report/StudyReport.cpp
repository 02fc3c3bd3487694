#include "core/report/StudyReport.h"

#include "core/evaluation/TextInputs.h"
#include "core/report/Arrangement.h"
#include "core/report/RunCharts.h"
#include "core/report/RunTables.h"

#include <algorithm>

namespace tickmark {
namespace {

using Standings = std::vector<const Standing*>;

struct Measure
{
    QString name;
    double (*of)(const Confusion&);
};

std::vector<Measure> measuresOf(Study::Layout layout)
{
    if (layout == Study::Layout::Errors)
        return {{tr("Type I: missed"), [](const Confusion& counts) { return 1 - counts.recall(); }},
                {tr("Type II: false alarm"), [](const Confusion& counts) { return counts.falseAlarmRate(); }},
                {tr("Overall error"), [](const Confusion& counts) { return 1 - counts.accuracy(); }}};
    return {{tr("Accuracy"), [](const Confusion& counts) { return counts.accuracy(); }},
            {tr("Precision"), [](const Confusion& counts) { return counts.precision(); }},
            {tr("Recall"), [](const Confusion& counts) { return counts.recall(); }},
            {tr("F1"), [](const Confusion& counts) { return counts.f1(); }}};
}

Cell gapCell(const Standing& standing, const Standing& first)
{
    if (&standing == &first)
        return {formatNumber(missing)};
    const Estimate gap = standing.skill.auc.minus(first.skill.auc);
    return {(gap.value > 0 ? "+" : "") + formatNumber(gap.value, 3), gap.spans(0) ? Tone::Muted : Tone::Plain,
            !gap.spans(0)};
}

/// The bars that stand at `place` in each group of `count`.
Series groupedBars(const QString& name, int place, int count)
{
    return {.kind = Series::Kind::Bars, .name = name, .colour = place, .barWidth = 0.8 / count};
}

/// Adds the bar of the next group.
void addBar(Series& bars, double value)
{
    bars.x.push_back(double(bars.y.size()) - 0.4 + (bars.colour + 0.5) * bars.barWidth);
    bars.y.push_back(value);
}

Blocks measureBlocks(const StudyResult& result, const Standings& standings, Study::Layout layout)
{
    const std::vector<Measure> measures = measuresOf(layout);
    Table table{.header = {tr("Method"), tr("AUC"), tr("Against the first")}};
    Chart chart{.title = tr("At each method's threshold"),
                .y = {tr("Share of test rows"), Axis::Format::Percent}};
    for (const Measure& measure : measures) {
        table.header << measure.name;
        chart.x.categories << measure.name;
    }
    for (int place = 0; const Standing* standing : standings) {
        const QString name = result.comparison.nameOf(*standing);
        std::vector<Cell> cells{
            {name}, {formatNumber(standing->skill.auc.value, 3)}, gapCell(*standing, *standings.front())};
        Series bars = groupedBars(name, place, int(standings.size()));
        for (const Measure& measure : measures) {
            addBar(bars, measure.of(result.confusionOf(*standing)));
            cells.push_back({formatPercent(bars.y.back())});
        }
        table.rows.push_back(std::move(cells));
        chart.series.push_back(std::move(bars));
        ++place;
    }
    return {table, Figure{.chart = chart, .aspect = 0.42}};
}

Blocks industryBlocks(const StudyResult& result, const Standings& standings)
{
    // A group table's columns are its name, rows, positives and AUC, and then others.
    constexpr int aucColumn = 3;
    Table table;
    for (const Standing* standing : standings) {
        const Run& run = *result.comparison.runOf(*standing);
        const Table own = groupTable(*run.predictions, Grouping::Industry, run.threshold);
        if (own.rows.empty())
            return {Paragraph{tr("The data has fewer than two industries."), Tone::Muted}};
        if (table.rows.empty()) {
            table.header = own.header.first(aucColumn);
            for (const std::vector<Cell>& row : own.rows)
                table.rows.emplace_back(row.begin(), row.begin() + aucColumn);
        }
        table.header << tr("AUC: %1").arg(run.name);
        for (size_t row = 0; row < own.rows.size(); ++row)
            table.rows[row].push_back(own.rows[row][aucColumn]);
    }
    return {table};
}

/// A row for each run of arms, named after the first of them. Rows of which no arm ran are left out.
Blocks gridBlocks(const StudyResult& result, const Study::Contrast& contrast)
{
    const int width = int(contrast.columns.size());
    Table table{.header = QStringList{tr("AUC")} + contrast.columns};
    Chart chart{.title = contrast.title,
                .y = {.title = tr("AUC"), .range = Axis::Range{0, 1}},
                .guides = {{Qt::Horizontal, 0.5}}};
    for (int column = 0; column < width; ++column)
        chart.series.push_back(groupedBars(contrast.columns[column], column, width));
    for (size_t start = 0; start < contrast.arms.size(); start += width) {
        const std::span arms = std::span(contrast.arms).subspan(start, width);
        if (std::ranges::none_of(arms, [&](int arm) { return result.standingOf(arm) != nullptr; }))
            continue;
        chart.x.categories << result.study.arms[arms.front()].method.name;
        std::vector<Cell>& cells = table.rows.emplace_back(std::vector<Cell>{{chart.x.categories.last()}});
        for (int column = 0; column < width; ++column) {
            const Standing* standing = result.standingOf(arms[column]);
            const double auc = standing ? standing->skill.auc.value : missing;
            addBar(chart.series[column], auc);
            cells.push_back({formatNumber(auc, 3)});
        }
    }
    return {table, Figure{.chart = chart, .aspect = 0.42}};
}

Blocks contrastBlocks(const StudyResult& result, const Study::Contrast& contrast)
{
    Standings standings;
    for (const int arm : contrast.arms) {
        if (const Standing* standing = result.standingOf(arm))
            standings.push_back(standing);
    }
    if (standings.empty())
        return {};
    Blocks blocks = contrast.layout == Study::Layout::Industries ? industryBlocks(result, standings)
                    : contrast.layout == Study::Layout::Grid
                        ? gridBlocks(result, contrast)
                        : measureBlocks(result, standings, contrast.layout);
    if (!contrast.note.isEmpty())
        blocks.insert(blocks.begin(), Paragraph{contrast.note});
    return blocks;
}

Blocks laterYearsBlocks(const StudyResult& later, const QStringList& alreadySaid)
{
    const QString note = tr("A second test, with a split of its own: %1.")
                             .arg(later.comparison.run->request.protocol.split.description());
    Blocks blocks = contrastBlocks(later, {.note = note, .arms = firstIndexes(int(later.study.arms.size()))});
    QStringList warnings = later.comparison.run->warnings;
    warnings.removeIf([&](const QString& warning) { return alreadySaid.contains(warning); });
    addWarnings(blocks, warnings);
    return blocks;
}

Table armTable(const Study& study)
{
    Table table{.header = {tr("Method"), tr("Stages")}, .textColumns = 2};
    for (const Study::Arm& arm : study.arms) {
        QStringList stages;
        Table settings = settingsTable(arm.method.recipe);
        std::erase_if(settings.rows, [](const std::vector<Cell>& row) { return !row.front().isStrong; });
        for (const std::vector<Cell>& row : settings.rows)
            stages << row.front().text;
        const QString source = arm.indicators.isEmpty() ? QString()
                               : arm.indicators == QStringList{noIndicators.toString()}
                                   ? tr("On text alone: ")
                                   : tr("On %1: ").arg(briefList(arm.indicators));
        table.rows.push_back({{arm.method.name}, {source + stages.join(", ")}});
    }
    return table;
}

QString stampOf(const Run& run)
{
    return run.isSimulated ? tr("Simulated data") : QString();
}

Blocks basisOf(const Run& run)
{
    return {Heading{tr("The settings of %1").arg(run.request.method.name), 2},
            settingsTable(run.request.method.recipe),
            Heading{tr("The %1 indicators").arg(formatNumber(double(run.indicatorNames.size()))), 2},
            Paragraph{run.indicatorNames.join("; ") + '.'}};
}

} // namespace

Blocks studyPlan(const Study& study)
{
    return {Paragraph{study.description}, armTable(study)};
}

Document studyReport(const QString& projectName, const StudyResult& result)
{
    const Comparison& comparison = result.comparison;
    const Run& own = *comparison.run;
    Document document{.title = tr("Study: %1").arg(result.study.name),
                      .subtitle = tr("%1; %2").arg(projectName, describeProtocol(own.request.protocol)),
                      .stamp = stampOf(own)};
    Table leaders = leaderboardTable(comparison);
    leaders.rows.resize(comparison.runs.size() + 1); // the best baseline is enough
    Blocks summary{
        Paragraph{result.study.description}, Paragraph{leaderboardFinding(comparison)}, leaders,
        Paragraph{
            tr("All methods were tested on the same rows, in their natural mix, each at the threshold of "
               "its best F1 in training. Below, a gap in AUC is in bold where its 95% interval excludes "
               "zero."),
            Tone::Muted}};
    addWarnings(summary, result.warnings());
    addSection(document, {tr("Summary")}, summary);
    for (const Study::Contrast& contrast : result.study.contrasts)
        addSection(document, {contrast.title}, contrastBlocks(result, contrast));
    if (result.laterYears)
        addSection(document, {tr("A hold-out of later years")},
                   laterYearsBlocks(*result.laterYears, own.warnings));
    addSection(document, {tr("ROC curves")},
               {Figure{rocChart(comparison, own.threshold), tr("The folds are pooled."), 0.7}});
    for (const RunPtr& run : comparison.runs) {
        if (result.study.arms[run->id - 1].showsViews && !run->exhibits.empty())
            addSection(
                document, {tr("Inside %1").arg(run->name)},
                withExhibits({Paragraph{tr("Of the first fold's model and its training rows."), Tone::Muted}},
                             *run));
    }
    Blocks protocol{armTable(result.study), funnelTable(own)};
    std::ranges::move(basisOf(own), std::back_inserter(protocol));
    addSection(document, {tr("Methods and data")}, protocol);
    return document;
}

Table gradeListShape()
{
    return {.header = {tr("Company"), tr("Year"), tr("Grade"), tr("Score")}, .textColumns = 3};
}

std::vector<Cell> gradeListRow(const Grading& grading, int rank)
{
    const Grades& grades = grading.grades;
    const int place = grading.order[rank];
    const int row = grading.rows[place];
    const int grade = grades.ofRows[place];
    const Tone warning = grade + 1 == grades.names.size() ? Tone::Concern : Tone::Caution;
    const Tone tone = grade == 0 ? Tone::Plain : warning;
    const Panel& panel = grading.analysis.panel();
    return {{panel.companyOf(row)},
            {yearText(panel.row(row).year)},
            {grades.names[grade], tone},
            {formatNumber(grades.scores[place], 3)}};
}

Blocks gradingBlocks(const Grading& grading)
{
    Blocks blocks{Paragraph{
        tr("%1 company-years were graded on %2 indicators, without labels. A grade sets a company against "
           "the others here: some are at risk even in a sound market. A higher score is sounder.")
            .arg(formatNumber(double(grading.rows.size())),
                 formatNumber(double(grading.run.indicatorNames.size())))}};
    addWarnings(blocks, grading.run.warnings);
    return withExhibits(std::move(blocks), grading.run);
}

Document gradingReport(const QString& projectName, const Grading& grading)
{
    constexpr int mostListed = 100;
    Document document{
        .title = tr("Grades from sound to at risk"), .subtitle = projectName, .stamp = stampOf(grading.run)};
    addSection(document, {tr("The grades")}, gradingBlocks(grading));
    Table list = gradeListShape();
    for (int rank = 0; rank < std::min(mostListed, int(grading.rows.size())); ++rank)
        list.rows.push_back(gradeListRow(grading, rank));
    addSection(document, {tr("The %1 riskiest company-years").arg(list.rows.size())}, {list});
    addSection(document, {tr("Method and data")}, basisOf(grading.run));
    return document;
}

} // namespace tickmark
