#include "core/project/ReviewStore.h"

#include "core/support/Text.h"

namespace tickmark {

Result<CataloguePtr> readCatalogue(Database& database)
{
    std::vector<Indicator> formulas;
    const auto read = [&](const SqlRow& row) -> Result<void> {
        const qsizetype concern = concernKeys.indexOf(row.text(4));
        const qsizetype unit = unitKeys.indexOf(row.text(5));
        if (concern < 0 || unit < 0)
            return database.damaged(tr("formulas"));
        formulas.push_back(
            {row.text(0), row.text(1), row.text(2), row.text(3), Concern(concern), Unit(unit)});
        return {};
    };
    TRY(database.run("SELECT id, name, formula, explanation, concern, unit FROM formulas ORDER BY position",
                     {}, read));
    if (formulas.empty())
        return Catalogue::builtIn();
    Result<Catalogue> catalogue = Catalogue::withCustom(formulas);
    if (!catalogue)
        return catalogue.error().within(database.fileName());
    return std::make_shared<const Catalogue>(std::move(*catalogue));
}

Result<void> writeFormulas(Database& database, const std::vector<Indicator>& formulas)
{
    TRY(database.run("DELETE FROM formulas"));
    for (const Indicator& each : formulas) {
        TRY(database.run(
            "INSERT INTO formulas (id, name, formula, explanation, concern, unit) VALUES (?, ?, ?, ?, ?, ?)",
            {each.id, each.name, each.formula, each.explanation, concernKeys[int(each.concern)],
             unitKeys[int(each.unit)]}));
    }
    return {};
}

Result<std::shared_ptr<const Engagements>> readEngagements(Database& database)
{
    auto engagements = std::make_shared<Engagements>();
    TRY(database.run("SELECT company, content FROM engagements", {}, [&](const SqlRow& row) -> Result<void> {
        std::optional<Engagement> engagement = engagementFrom(row.blob(1));
        if (!engagement)
            return database.damaged(tr("planning and findings"));
        engagements->insert(row.text(0), *engagement);
        return {};
    }));
    return engagements;
}

Result<void> writeEngagement(Database& database, const QString& key, const Engagement& engagement)
{
    if (engagement == Engagement())
        return database.run("DELETE FROM engagements WHERE company = ?", {key});
    const QByteArray stored = storedForm(engagement);
    if (!engagementFrom(stored))
        return Error{.problem = tr("A threshold, a share or an amount is out of range."),
                     .remedy = tr("Give amounts that are not negative, and shares of up to 100%.")};
    return database.run("INSERT OR REPLACE INTO engagements (company, content) VALUES (?, ?)", {key, stored});
}

} // namespace tickmark
