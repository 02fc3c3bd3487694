#include "core/report/ScreeningReport.h"

#include "core/report/Arrangement.h"
#include "core/report/RunCharts.h"
#include "core/report/RunTables.h"

namespace tickmark {
namespace {

/// A page is narrower than the window, so a caution follows the reasons.
Table printedList(const Screening& screening, const Shortlist& list)
{
    constexpr int yearColumn = 2;
    constexpr int cautionColumn = 4;
    const auto narrow = [isDated = !screening.analysis.panel().years().empty()](auto& cells) {
        cells.erase(cells.begin() + cautionColumn);
        if (!isDated)
            cells.erase(cells.begin() + yearColumn);
    };
    Table table = screeningShape(screening);
    narrow(table.header);
    for (int place = 0; place < std::ssize(list.reasons); ++place) {
        std::vector<Cell>& cells = table.rows.emplace_back(screeningRow(screening, list, place));
        QString& reasons = cells.back().text;
        reasons.replace(": ", ":\u00a0"); // keeps a value on the line of its name
        if (const QString& caution = cells[cautionColumn].text; !caution.isEmpty())
            reasons += (reasons.isEmpty() ? "" : ". ") + tr("Caution: %1.").arg(caution.toLower());
        narrow(cells);
    }
    return table;
}

} // namespace

Table screeningShape(const Screening& screening)
{
    return {.header = {tr("Rank"), tr("Company"), tr("Year"),
                       screening.isAnomaly() ? tr("Score") : tr("Risk"), tr("Caution"), tr("Top reasons")},
            .textColumns = 3,
            .remarkColumns = 2};
}

std::vector<Cell> screeningRow(const Screening& screening, const Shortlist& list, int place)
{
    const Panel& panel = screening.analysis.panel();
    const int row = list.rows[place];
    const ScreenedRow& screened = screening.rows[row];
    const bool isFlagged =
        !screening.isAnomaly() && screened.score >= screening.models[screened.model]->threshold;
    QStringList reasons;
    if (place < std::ssize(list.reasons))
        std::ranges::transform(list.reasons[place], std::back_inserter(reasons), describeReason);
    return {{formatNumber(isMissing(screened.score) ? missing : place + 1), Tone::Muted},
            {panel.companyOf(row)},
            {yearText(panel.row(row).year)},
            {scoreText(screening, screened.score), isFlagged ? Tone::Caution : Tone::Plain},
            {caveatsOf(screened), Tone::Muted},
            {reasons.join("; ")}};
}

QString scoreText(const Screening& screening, double score)
{
    return screening.isAnomaly() ? formatNumber(score, 2) : formatPercent(score, 2);
}

QString caveatsOf(const ScreenedRow& row)
{
    if (isMissing(row.score))
        return row.isExcluded ? tr("Not for financial firms") : tr("Too few figures");
    QStringList caveats;
    if (row.wasTrainedOn)
        caveats << tr("Trained on");
    if (row.isOutside)
        caveats << tr("Outside training range");
    if (row.isSparse)
        caveats << tr("Many gaps");
    return caveats.join(", ");
}

QString describeScreening(const Screening& screening)
{
    if (screening.isAnomaly())
        return tr("The score says how far out a company-year's %1 indicators lie among the project's rows, "
                  "on "
                  "either side. An ordinary row scores about 1. It reads no label, and unusual does not mean "
                  "misstated.")
            .arg(formatNumber(double(screening.inputs.size())));
    const Model& model = *screening.models.front();
    const ModelCard& card = model.card;
    QString text =
        tr("%1 learned the label %2 from %3 company-years, of which %4 were \"%5\". A risk is "
           "calibrated to that mix; %6 or more is flagged. %7")
            .arg(model.method.name, card.target, formatNumber(card.rows), formatNumber(card.positives),
                 card.positive, formatPercent(model.threshold, 2), card.record);
    if (model.method.id == "distress")
        text += ' ' + model.method.description;
    if (!screening.marksTrainingRows)
        text += ' ' + tr("It cannot tell whether it learned from a company-year of this project; if it did, "
                         "that score has hindsight.");
    if (screening.models.size() > 1)
        text += ' ' + tr("Each row that the run tested is scored by the fold's model that never saw it.");
    return text;
}

QString describeScope(Scope scope)
{
    if (scope.kind == Scope::Kind::OneYear)
        return QString::number(scope.year);
    return scope.kind == Scope::Kind::LatestYear ? tr("Each company's latest year") : tr("Every year");
}

Blocks secondOpinion(const Screening& screening, int row)
{
    const Panel& panel = screening.analysis.panel();
    const Model& model = *screening.models.front();
    const double risk = screening.rows[row].score;
    const double usual = double(model.card.positives) / model.card.rows;
    Blocks blocks{Paragraph{
        isMissing(risk)
            ? tr("The model gives this year no score: %1.").arg(caveatsOf(screening.rows[row]).toLower())
            : tr("Among the companies that the model learned from, about %1 of those with ratios "
                 "like these failed within a year, against %2 of all.")
                  .arg(formatPercent(risk, 2), formatPercent(usual, 2)),
        risk >= model.threshold ? Tone::Caution : Tone::Plain}};
    Table years{.header = {tr("Year"), tr("Caution"), tr("Risk")}, .textColumns = 2};
    for (const int each : panel.rowsOf(panel.row(row).company) | std::views::reverse | std::views::take(6))
        years.rows.push_back({{yearText(panel.row(each).year)},
                              {caveatsOf(screening.rows[each]), Tone::Muted},
                              {scoreText(screening, screening.rows[each].score), Tone::Plain, each == row}});
    blocks.push_back(years);
    if (!screening.lack.isEmpty())
        blocks.push_back(Paragraph{screening.lack, Tone::Caution});
    blocks.insert(blocks.end(),
                  {Heading{tr("The model's card"), 2}, Paragraph{describeScreening(screening), Tone::Muted}});
    return blocks;
}

Document screeningReport(const QString& projectName, const Screening& screening, const Shortlist& list)
{
    const Panel& panel = screening.analysis.panel();
    Document document{.title = tr("Screening list: %1").arg(screening.title),
                      .subtitle = !panel.years().empty()
                                      ? tr("Project %1 · %2").arg(projectName, describeScope(screening.scope))
                                      : tr("Project %1").arg(projectName),
                      .stamp = screening.isSimulated() ? tr("Simulated data") : QString()};
    Blocks summary{
        Paragraph{describeScreening(screening)},
        Paragraph{
            tr("Of %1 company-years ranked, the first %2 are listed. A high score is a reason to "
               "look at a company. It is not a finding about it.")
                .arg(formatNumber(double(list.rows.size())), formatNumber(double(list.reasons.size())))}};
    addWarnings(summary, screening.warnings);
    addSection(document, section("summary", tr("Summary")), summary);

    addSection(document, section("ranking", tr("Ranked list")), {printedList(screening, list)});

    Blocks waterfalls;
    for (int place = 0; place < std::min(6, int(list.reasons.size())); ++place) {
        const Explanation explanation = screening.explain(list.rows[place]);
        if (isMissing(explanation.score))
            break;
        const Chart chart = waterfallChart(explanation, !screening.isAnomaly(), 7);
        const int row = list.rows[place];
        waterfalls.push_back(Figure{chart,
                                    tr("%1: from %2 to %3.")
                                        .arg(companyYearText(panel.companyOf(row), panel.row(row).year),
                                             scoreText(screening, explanation.start),
                                             scoreText(screening, screening.rows[row].score)),
                                    aspectOfBars(chart)});
    }
    addSection(document, section("explanations", tr("The highest scores explained")), waterfalls);
    return document;
}

} // namespace tickmark
