#include "core/operations/ReviewChanges.h"

#include "core/operations/DataChanges.h"
#include "core/project/ReviewStore.h"
#include "core/support/Text.h"

#include <QRegularExpression>

#include <algorithm>

namespace tickmark {
namespace {

using Formulas = std::vector<Indicator>;

Change changeEngagement(const QString& company, std::function<void(Engagement&)> change)
{
    return [key = companyKey(company), change = std::move(change)](Project& project, Database& database,
                                                                   Progress) -> Result<void> {
        TRY_ASSIGN(const auto stored, readEngagements(database));
        auto all = std::make_shared<Engagements>(*stored);
        change((*all)[key]);
        project.engagements = all;
        return writeEngagement(database, key, (*all)[key]);
    };
}

Change changeFormulas(std::function<void(Formulas&)> change)
{
    return [change = std::move(change)](Project& project, Database& database, Progress) -> Result<void> {
        TRY_ASSIGN(const CataloguePtr stored, readCatalogue(database));
        Formulas formulas = stored->custom();
        change(formulas);
        TRY_ASSIGN(Catalogue catalogue, Catalogue::withCustom(formulas));
        project.catalogue = std::make_shared<const Catalogue>(std::move(catalogue));
        return writeFormulas(database, formulas);
    };
}

} // namespace

Engagement engagementOf(const Project& project, const QString& company)
{
    return project.engagements ? project.engagements->value(companyKey(company)) : Engagement();
}

Result<QString> findCompany(const Dataset& data, const QString& company)
{
    const QStringList names = data.companiesWithActuals();
    const int number = data.companyRegister().find(company);
    const QString present = number < 0 ? company : data.companyRegister().nameOf(number);
    if (names.contains(present))
        return present;
    if (const auto found = std::ranges::find(names, companyKey(company), companyKey); found != names.end())
        return *found;
    const QStringList alike = names.filter(company, Qt::CaseInsensitive);
    return Error{.problem = tr("The project has no company \"%1\".").arg(company),
                 .remedy =
                     names.isEmpty()
                         ? tr("Import its statements first.")
                         : tr("Give the whole name, such as \"%1\".").arg(alike.value(0, names.front()))};
}

Result<ReviewPtr> reviewCompany(const Project& project, const QString& company, std::optional<int> year)
{
    TRY_ASSIGN(const QString name, findCompany(*project.data, company));
    const std::vector<int> years = reviewableYears(*project.data, name);
    if (years.empty() || (year && std::ranges::count(years, *year) == 0))
        return Error{company, tr("There are no figures for %1.").arg(year.value_or(noYear)),
                     tr("Choose another year.")};
    return reviewOf(std::make_shared<ReviewContext>(project.data, *project.catalogue), name,
                    year.value_or(years.back()), engagementOf(project, name));
}

Edit editEngagement(const QString& title, const QString& company, std::function<void(Engagement&)> change)
{
    return undoable(title, std::bind_front(changeEngagement, company), std::move(change));
}

Result<Edit> typeFacts(const CompanyReview& review, const std::map<QString, double>& facts,
                       const QString& source)
{
    std::vector<Correction> corrections;
    for (const auto& [id, value] : facts) {
        const LineItem& item = *findLineItem(id);
        if (value < 0 || (item.measure == Measure::Share && value > 1))
            return Error{item.name, tr("The figure is out of range."),
                         item.measure == Measure::Share ? tr("Give a fraction between 0 and 1.")
                                                        : tr("It cannot be negative.")};
        corrections.push_back(
            {.company = review.company(), .year = review.year(), .id = id, .value = value, .reason = source});
    }
    return Edit{tr("Type facts"), addCorrections(corrections),
                addCorrections(reversalOf(corrections, review.context().data()))};
}

Result<Catalogue> catalogueWith(const Catalogue& catalogue, const Indicator& formula, TextSpan* fault)
{
    Formulas formulas = catalogue.custom();
    std::erase_if(formulas, [&](const Indicator& each) { return each.id == formula.id; });
    formulas.insert(formulas.begin(), formula);
    return Catalogue::withCustom(formulas, fault);
}

Edit saveFormula(const Indicator& formula)
{
    return undoable<Formulas>(tr("Save the formula %1").arg(formula.name), changeFormulas,
                              [=](Formulas& formulas) {
                                  const auto found = std::ranges::find(formulas, formula.id, &Indicator::id);
                                  (found == formulas.end() ? formulas.emplace_back() : *found) = formula;
                              });
}

Edit removeFormula(const QString& id)
{
    return undoable<Formulas>(tr("Remove the formula %1").arg(id), changeFormulas, [=](Formulas& formulas) {
        std::erase_if(formulas, [&](const Indicator& each) { return each.id == id; });
    });
}

FormulaPreview previewFormula(const Project& project, const CompanyReview& review, const Indicator& formula,
                              Progress progress)
{
    FormulaPreview preview{.values = {.header = {tr("Year"), tr("Value"), tr("Working")}, .textColumns = 3}};
    const Result<Catalogue> catalogue = catalogueWith(*project.catalogue, formula, &preview.fault);
    if (!catalogue) {
        preview.error = catalogue.error();
        return preview;
    }
    const Panel& panel = review.context().panel();
    const Indicator& compiled = catalogue->at(formula.id);
    const PeerStatistics peers(panel, catalogue->graph(), {compiled.node}, nullptr, progress);
    FormulaResults results(panel, catalogue->graph(), {compiled.node}, &peers);
    const auto rows = panel.rowsOf(panel.row(review.row()).company);
    results.compute({rows.begin(), rows.end()});
    for (int position = results.size() - 1; position >= 0; --position) {
        const Working working = workingOf(compiled, position, results, *catalogue, review.context().data());
        preview.values.rows.push_back(
            {{yearName(working.year)},
             {.text = working.value, .isStrong = true},
             {working.notes.isEmpty() ? working.filled : working.notes.join(' '), Tone::Muted}});
    }
    return preview;
}

QString freeFormulaId(const QString& name, const Catalogue& catalogue)
{
    const QStringList words = name.toLower().split(QRegularExpression("[^a-z0-9]+"), Qt::SkipEmptyParts);
    QString stem = words.join('_').left(50);
    if (stem.size() < 4 || stem.front().isDigit() || stem == "custom")
        stem = stem.isEmpty() ? "my_formula" : "my_" + stem;
    QString id = stem;
    for (int number = 2; catalogue.find(id) || catalogue.findSet(id); ++number)
        id = stem + '_' + QString::number(number);
    return id;
}

} // namespace tickmark
