#include "core/import/tables/Companies.h"

#include "core/import/words/Titles.h"
#include "core/import/words/Vocabulary.h"
#include "core/statements/CompanyNames.h"

namespace tickmark::importing {
namespace {

QString nameInTitles(const PrintedTable& table)
{
    for (const QString& title : table.titles) {
        if (QString name = companyInTitle(title); !name.isEmpty())
            return name;
    }
    return {};
}

} // namespace

QString statedCompany(const Input& input, const std::vector<PrintedTable>& tables)
{
    constexpr int rowsOfCover = 100;
    const Grid& cover = input.sheets.front();
    for (int row = 0; row < std::min(cover.rowCount(), rowsOfCover); ++row) {
        // A bilingual cover names the fact again after its value.
        const bool isList = cover.widthOf(row) <= 3 && holdsText(cover.at(row, 1)) &&
                            !readPeriod(cover.textAt(row, 1)).isKnown();
        if (isList && isWord("entity_name", cover.textAt(row, cover.widthOf(row) == 3 ? 2 : 0)))
            return cover.textAt(row, 1);
    }
    for (const PrintedTable& table : tables) {
        if (QString name = nameInTitles(table); !name.isEmpty())
            return name;
    }
    return {};
}

void nameCompanies(std::vector<PrintedTable>& tables)
{
    std::set<QString> keys;
    for (const PrintedTable& table : tables)
        keys.insert(table.titledAs ? companyKey(nameInTitles(table)) : QString());
    keys.erase(QString());
    QString current;
    for (PrintedTable& table : tables) {
        current = keys.size() > 1 && !nameInTitles(table).isEmpty() ? nameInTitles(table) : current;
        table.company = table.company.isEmpty() ? current : table.company;
    }
}

QString unexplainedTitle(const std::vector<PrintedTable>& tables)
{
    if (tables.empty() || !tables.front().titledAs)
        return {};
    const PrintedTable& table = tables.front();
    QStringList titles = table.titles;
    titles.removeIf([&](const QString& title) {
        const Period period = readPeriod(title);
        const StatedUnit unit = readUnit(title);
        return title == table.grid->textAt(table.headerRow, 0) || statementInTitle(title) ||
               period.isKnown() || period.months > 0 || unit.scale || !unit.currency.isEmpty() ||
               says("title_remark", title) || isWord("note", title) || isWord("caption", title);
    });
    return titles.size() == 1 ? titles.front() : QString();
}

} // namespace tickmark::importing
