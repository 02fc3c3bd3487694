#include "core/import/Import.h"

#include "core/import/DocumentFiles.h"
#include "core/import/DocumentTable.h"
#include "core/import/TableReader.h"
#include "core/support/Text.h"

#include <QFileInfo>

namespace tickmark::importing {
namespace {

Result<std::vector<Source>> readInput(const Input& input, const ImportOptions& options, Findings& findings,
                                      Progress progress)
{
    TRY_ASSIGN(const RecordTable table,
               surveyTable(input.sheets.front(), input.text.separator == ',', options, findings));
    TRY_ASSIGN(const Records records,
               readRecords(table, QFileInfo(input.name).completeBaseName(), options, findings));
    std::vector<Source> sources;
    TRY_ASSIGN(sources.emplace_back(), readTable(table, records, options, findings, progress));
    return sources;
}

/// Documents, or figures; or a table of labels with the dates on which its frauds were disclosed.
Result<std::vector<Source>> readSources(const Input& input, ImportOptions options, Findings& findings,
                                        Progress progress)
{
    const Grid none;
    const Grid& grid = input.sheets.empty() ? none : input.sheets.front();
    if (!input.prose.isEmpty() || holdsDocuments(grid, options)) {
        TRY_ASSIGN(Source source, input.prose.isEmpty() ? readDocumentTable(grid, options, findings, progress)
                                                        : readProse(input, options, findings, progress));
        return std::vector{std::move(source)};
    }
    const QString disclosed = disclosureHeader(grid, options);
    if (disclosed.isEmpty())
        return readInput(input, options, findings, progress);
    Findings aside;
    TRY_ASSIGN(Source disclosures, readDocumentTable(grid, options, aside, progress.part(0)));
    options.roles[disclosed] = {Role::Kind::Ignore}; // as an indicator it would give the label away
    TRY_ASSIGN(std::vector<Source> sources, readInput(input, options, findings, progress));
    sources.push_back(std::move(disclosures));
    return sources;
}

} // namespace

ImportPlan planImport(const InputPtr& input, const ImportOptions& options, Progress progress)
{
    ImportPlan plan{.input = input};
    Result<std::vector<Source>> sources = readSources(*input, options, plan.findings, progress);
    if (!sources) {
        plan.problem = sources.error().within(input->name);
        return plan;
    }
    for (Source& source : *sources) {
        source.name = input->name;
        source.sha256 = input->sha256;
        source.importedAt = QDateTime::currentDateTimeUtc();
        plan.sources.push_back(std::make_shared<const Source>(std::move(source)));
    }
    return plan;
}

Result<std::vector<SourcePtr>> importFile(const QString& path, const ImportOptions& options,
                                          Progress progress)
{
    TRY_ASSIGN(const std::vector<InputPtr> inputs, loadFile(path, {}, progress.part(0.5)));
    std::vector<SourcePtr> sources;
    for (const InputPtr& input : inputs) {
        const ImportPlan plan = planImport(input, options, progress.part(0.5 / double(inputs.size())));
        if (plan.problem)
            return *plan.problem;
        sources.insert(sources.end(), plan.sources.begin(), plan.sources.end());
    }
    return sources;
}

} // namespace tickmark::importing
