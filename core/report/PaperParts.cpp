#include "core/report/PaperParts.h"

#include "core/review/Findings.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"

#include <set>

namespace tickmark {
namespace {

Cell recordedCell(const QString& text)
{
    return text.trimmed().isEmpty() ? Cell{tr("Not recorded"), Tone::Muted} : Cell{text};
}

Cell tieOutCell(const CompanyReview& review)
{
    const std::vector<TieOut> checks = tieOuts(review.context().data(), review.row());
    const auto ties = std::ranges::count_if(checks, &TieOut::ties);
    if (checks.empty())
        return {tr("The figures allow no check."), Tone::Muted};
    return {tr("Checks that tie: %1 of %2.").arg(ties).arg(checks.size()),
            ties < std::ssize(checks) ? Tone::Concern : Tone::Plain};
}

} // namespace

Table coverTable(const CompanyReview& review)
{
    const PaperCover cover = standingCover(review);
    return {
        .rows = {{{tr("Client")}, {.text = review.company(), .isStrong = true}},
                 {{tr("Period")}, recordedCell(describeCompany(review))},
                 {{tr("Reference")}, recordedCell(cover.reference)},
                 {{tr("Purpose")}, {cover.purpose.trimmed().isEmpty() ? usualPurpose() : cover.purpose}},
                 {{tr("Materiality")}, {describeMaterialityLevels(review, review.planning().materiality)}},
                 {{tr("Tie-out")}, tieOutCell(review)},
                 {{tr("Conclusion")}, recordedCell(cover.conclusion)},
                 {{tr("Prepared")}, {describeSignOff(cover.prepared)}},
                 {{tr("Reviewed")}, {describeSignOff(cover.reviewed)}}},
        .textColumns = 2};
}

Table sourceTable(const CompanyReview& review)
{
    const Dataset& data = review.context().data();
    std::set<int> used;
    for (const int row : review.results().rows()) {
        for (const Contribution& each : data.lineage().of(row))
            used.insert(each.source);
    }
    Table table{.header = {tr("Source"), tr("Unit"), tr("Imported"), tr("SHA-256 of the file")},
                .textColumns = 4};
    for (const int index : used) {
        const Source& source = *data.sources()[index];
        table.rows.push_back(
            {{source.name},
             source.isScaleConfirmed ? Cell{formatNumber(source.scale)}
                                     : Cell{tr("Not stated"), Tone::Caution},
             {source.importedAt.date().toString(Qt::ISODate)},
             source.sha256.isEmpty() ? Cell{tr("Built in"), Tone::Muted} : Cell{source.sha256}});
    }
    return table;
}

Table tieOutTable(const CompanyReview& review)
{
    const AmountScale scale(review);
    Table table{.header = {tr("Check, %1").arg(scale.caption), tr("Year"), tr("Stated"), tr("Computed"),
                           tr("Difference"), tr("Result")}};
    for (int position = review.position(); position >= std::max(0, review.position() - 1); --position) {
        for (const TieOut& check : tieOuts(review.context().data(), review.results().rows()[position])) {
            table.rows.push_back({{check.name},
                                  {yearName(review.results().year(position))},
                                  {scale.format(check.stated)},
                                  {scale.format(check.computed)},
                                  {scale.format(check.difference())},
                                  check.ties() ? Cell{tr("Ties")} : Cell{tr("Does not tie"), Tone::Concern}});
        }
    }
    return table;
}

Table overrideTable(const CompanyReview& review)
{
    Table table{.header = {tr("Figure"), tr("Year"), tr("Typed on"), tr("Reason"), tr("Before"), tr("After")},
                .textColumns = 4};
    for (const Correction& each : review.context().data().corrections()) {
        const Indicator* item = each.kind == ColumnKind::Item ? review.catalogue().find(each.id) : nullptr;
        if (item && companyKey(each.company) == companyKey(review.company()))
            table.rows.push_back(
                {{item->name},
                 {yearName(each.year)},
                 {each.madeAt.date().toString(Qt::ISODate)},
                 {each.reason},
                 {formatValue(each.before, item->unit)},
                 {each.isWithdrawal ? tr("As imported") : formatValue(each.value, item->unit)}});
    }
    return table;
}

Table findingTable(const Finding& finding)
{
    Table table{.textColumns = 2};
    const auto add = [&](const QString& name, const QString& text) {
        table.rows.push_back({{name}, recordedCell(text)});
    };
    add(tr("Observation"), finding.observation);
    add(tr("Explanation"), finding.explanation);
    add(tr("Evidence"), finding.evidence);
    add(tr("Assertion at risk"), finding.assertion);
    add(tr("Planned response"), finding.response);
    add(tr("Status"), findingStatusNames()[int(finding.status)]);
    add(tr("Prepared"), describeSignOff(finding.prepared));
    add(tr("Reviewed"), describeSignOff(finding.reviewed));
    return table;
}

Table standingFindingTable(const Finding& finding, const CompanyReview& review)
{
    Table table = findingTable(finding);
    if (const QStringList changes = changesSince(finding, review); !changes.isEmpty())
        table.rows.insert(table.rows.begin(),
                          {{tr("Stale"), Tone::Caution, true}, {changes.join(' '), Tone::Caution}});
    return table;
}

} // namespace tickmark
