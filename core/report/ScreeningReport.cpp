#include "core/report/ScreeningReport.h"

#include "core/report/Arrangement.h"
#include "core/report/RunCharts.h"
#include "core/report/RunTables.h"

namespace tickmark {

Table screeningShape(const Screening& screening)
{
    return {.header = {tr("Rank"), tr("Company"), tr("Year"),
                       screening.isAnomaly() ? tr("Score") : tr("Risk"), tr("Caution"), tr("Top reasons")},
            .textColumns = 6};
}

std::vector<Cell> screeningRow(const Screening& screening, const Shortlist& list, int place)
{
    const Panel& panel = screening.evidence.panel();
    const int row = list.rows[place];
    const ScreenedRow& screened = screening.rows[row];
    const bool isFlagged = !screening.isAnomaly() && screened.score >= screening.models.front()->threshold;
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
        return tr("Too few figures");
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

Document screeningReport(const QString& projectName, const Screening& screening, Scope scope,
                         const Shortlist& list)
{
    Document document{.title = tr("Screening list: %1").arg(screening.title),
                      .subtitle = tr("%1; %2").arg(projectName, describeScope(scope)),
                      .stamp = screening.isSimulated() ? tr("Simulated data") : QString()};
    Blocks summary{
        Paragraph{describeScreening(screening)},
        Paragraph{
            tr("Of %1 company-years ranked, the first %2 are listed. A high score is a reason to "
               "look at a company. It is not a finding about it.")
                .arg(formatNumber(double(list.rows.size())), formatNumber(double(list.reasons.size())))}};
    for (const QString& warning : screening.warnings)
        summary.push_back(Paragraph{warning, Tone::Caution});
    addSection(document, tr("Summary"), summary);

    Table table = screeningShape(screening);
    for (int place = 0; place < std::ssize(list.reasons); ++place)
        table.rows.push_back(screeningRow(screening, list, place));
    addSection(document, tr("Ranked list"), {table});

    Blocks waterfalls;
    for (int place = 0; place < std::min(6, int(list.reasons.size())); ++place) {
        const Explanation explanation = screening.explain(list.rows[place]);
        if (isMissing(explanation.score))
            break;
        const Chart chart = waterfallChart(explanation, !screening.isAnomaly(), 7);
        const std::vector<Cell>& cells = table.rows[place];
        waterfalls.push_back(Figure{
            chart,
            tr("%1, %2: each indicator's part in the way from %3 to %4.")
                .arg(cells[1].text, cells[2].text, scoreText(screening, explanation.start), cells[3].text),
            aspectOfBars(chart)});
    }
    addSection(document, tr("The highest scores explained"), waterfalls);
    return document;
}

} // namespace tickmark
