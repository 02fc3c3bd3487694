#include "core/operations/DataChanges.h"

#include "core/project/DataStore.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

Result<void> replaceData(Project& project, Database& database, std::vector<SourcePtr> sources,
                         std::vector<Correction> corrections, std::vector<CompanyLink> links)
{
    for (const SourcePtr& source : sources) {
        if (std::ranges::count(project.data->sources(), source) == 0 && !source->isConsistent())
            return Error{source->name, tr("The figures cannot be stored: one is out of range."),
                         tr("Check the file's unit and its largest figures.")};
    }
    auto data = std::make_shared<const Dataset>(std::move(sources), std::move(corrections), std::move(links));
    TRY(writeDataset(database, *project.data, *data));
    project.data = std::move(data);
    return {};
}

double figureInUse(const Panel& panel, const Correction& correction)
{
    const int company = panel.findCompany(correction.company);
    const int row = company < 0 ? -1 : panel.findRow(company, correction.year);
    const Column* column = panel.find(correction.kind, correction.id);
    return row >= 0 && column ? column->values[row] : missing;
}

} // namespace

Change addSources(std::vector<SourcePtr> sources)
{
    return [sources = std::move(sources)](Project& project, Database& database, Progress progress) {
        std::vector<SourcePtr> all = project.data->sources();
        all.insert(all.end(), sources.begin(), sources.end());
        return setSources(std::move(all))(project, database, progress);
    };
}

Change setSources(std::vector<SourcePtr> sources)
{
    return [sources = std::move(sources)](Project& project, Database& database, Progress progress) {
        const Result<void> result =
            replaceData(project, database, sources, project.data->corrections(), project.data->links());
        progress.advance();
        return result;
    };
}

Change addCorrections(std::vector<Correction> corrections)
{
    return [corrections = std::move(corrections)](Project& project, Database& database,
                                                  Progress) -> Result<void> {
        std::vector<Correction> log = project.data->corrections();
        for (Correction entry : corrections) {
            if (!entry.isConsistent())
                return Error{
                    entry.company, tr("\"%1\" cannot take this figure.").arg(entry.id),
                    tr("Give a company, a year, and a number for a line item or 0 or 1 for a label.")};
            entry.before = figureInUse(project.panel(), entry);
            entry.madeAt = QDateTime::currentDateTimeUtc();
            log.push_back(std::move(entry));
        }
        return replaceData(project, database, project.data->sources(), std::move(log), project.data->links());
    };
}

std::vector<Correction> reversalOf(std::vector<Correction> corrections, const Dataset& data)
{
    const std::vector<Correction>& log = data.corrections();
    for (Correction& entry : corrections) {
        const auto earlier = std::find_if(log.rbegin(), log.rend(), [&](const Correction& each) {
            return std::tie(each.year, each.kind, each.id) == std::tie(entry.year, entry.kind, entry.id) &&
                   data.panel().presentNames().value(each.company, each.company) == entry.company;
        });
        entry.isWithdrawal = earlier == log.rend() || earlier->isWithdrawal;
        entry.value = entry.isWithdrawal ? missing : earlier->value;
        entry.reason = entry.isWithdrawal ? tr("Undone") : earlier->reason;
    }
    return corrections;
}

Change setCompanyLinks(std::vector<CompanyLink> links)
{
    return [links = std::move(links)](Project& project, Database& database, Progress) {
        return replaceData(project, database, project.data->sources(), project.data->corrections(), links);
    };
}

} // namespace tickmark
