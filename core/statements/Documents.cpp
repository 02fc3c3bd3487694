#include "core/statements/Documents.h"

#include "core/support/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace tickmark {
namespace {

/// Finds the panel's company from a name, a ticker or a code. A key that two companies share finds neither.
class CompanyFinder
{
public:
    CompanyFinder(const Panel& panel, const std::vector<SourcePtr>& sources)
    {
        for (int company = 0; const QString& name : panel.companies()) {
            m_known.insert(name, company);
            add(m_byKey, companyKey(name), company);
            add(m_byLooseKey, looseCompanyKey(name), company++);
        }
        for (const QString& former : panel.presentNames().keys())
            add(m_byAlias, companyKey(former), panel.findCompany(former));
        static const QRegularExpression ticker("^(ticker|symbol|cashtag)$",
                                               QRegularExpression::CaseInsensitiveOption);
        for (const Column* column : panel.columns(ColumnKind::Category)) {
            for (int row = 0; row < panel.rowCount() && column->id.contains(ticker); ++row)
                add(m_byAlias, companyKey(column->levelAt(row)), panel.row(row).company);
        }
        for (const SourcePtr& source : sources) {
            for (const auto& [name, other] : source->texts->aliases) {
                const int company = byName(name) >= 0 ? byName(name) : byName(other);
                if (company < 0)
                    continue;
                add(m_byAlias, companyKey(name), company);
                add(m_byAlias, companyKey(other), company);
            }
        }
    }

    [[nodiscard]] QStringList aliases() const { return m_byAlias.keys(); }

    std::vector<int> find(const QStringList& names)
    {
        std::vector<int> companies;
        for (const QString& name : names) {
            auto known = m_known.constFind(name);
            if (known == m_known.cend())
                known = m_known.insert(name, byName(name) >= 0 ? byName(name)
                                                               : m_byAlias.value(companyKey(name), -1));
            if (*known >= 0 && std::ranges::count(companies, *known) == 0)
                companies.push_back(*known);
        }
        return companies;
    }

private:
    static void add(QHash<QString, int>& index, const QString& key, int company)
    {
        if (!key.isEmpty())
            index.insert(key, index.value(key, company) == company ? company : -1);
    }

    [[nodiscard]] int byName(const QString& name) const
    {
        const auto exact = m_byKey.constFind(companyKey(name));
        return exact != m_byKey.cend() ? *exact : m_byLooseKey.value(looseCompanyKey(name), -1);
    }

    QHash<QString, int> m_known;
    QHash<QString, int> m_byKey;
    QHash<QString, int> m_byLooseKey;
    QHash<QString, int> m_byAlias;
};

bool belongsTo(const TextDocument& document, const CompanyPeriod& row)
{
    const QDate end = cutOffOf(row);
    if (!end.isValid())
        return true;
    if (document.kind != DocumentKind::Filing && document.date.isValid())
        return document.date <= end && document.date > end.addYears(-1);
    if (document.periodEnd.isValid() && row.end.isValid())
        return isSamePeriodEnd(document.periodEnd, row.end);
    if (document.year != noYear)
        return document.year == row.year;
    if (document.periodEnd.isValid())
        return fiscalYearOf(document.periodEnd) == row.year;
    return document.date.isValid() && document.date > end && document.date <= end.addYears(1);
}

/// Importing keeps as text whatever is no number or category, addresses and dates included.
bool holdsProse(const Column& column)
{
    constexpr qsizetype leastMeanLength = 60;
    qsizetype length = 0;
    for (const QString& level : column.levels)
        length += level.size();
    return column.id.compare("text", Qt::CaseInsensitive) == 0 ||
           length >= leastMeanLength * column.levels.size();
}

} // namespace

Documents::Documents(std::vector<SourcePtr> sources, const Panel& panel) : m_sources(std::move(sources))
{
    addCells(panel);
    std::erase_if(m_sources, [](const SourcePtr& source) { return !source->texts; });
    if (m_sources.empty())
        return;
    CompanyFinder finder(panel, m_sources);
    m_otherNames = finder.aliases();
    for (const SourcePtr& source : m_sources) {
        for (const auto& [name, other] : source->texts->aliases)
            m_otherNames << name << other;
        for (const TextDocument& document : source->texts->documents)
            m_otherNames << document.companies;
    }
    m_otherNames.removeDuplicates();
    // Exports overlap, so what an earlier source holds is not counted again.
    QMultiHash<QString, const TextDocument*> earlier;
    for (const SourcePtr& source : m_sources) {
        std::ranges::copy(source->texts->wordLists, std::back_inserter(m_wordLists));
        for (const TextDocument& document : source->texts->documents) {
            const auto [first, last] = std::as_const(earlier).equal_range(document.text);
            const bool isRepeat = std::any_of(first, last, [&](const TextDocument* other) {
                return other->date == document.date && ownYearOf(*other) == ownYearOf(document) &&
                       other->author == document.author && other->companies == document.companies;
            });
            if (isRepeat)
                m_all.push_back({&document, source.get(), Placement::Repeat});
            else
                place(document, source.get(), finder.find(document.companies), panel);
        }
        if (&source == &m_sources.back())
            break;
        for (const TextDocument& document : source->texts->documents)
            earlier.insert(document.text, &document);
    }
}

void Documents::addCells(const Panel& panel)
{
    for (const Column* column : panel.columns(ColumnKind::Text)) {
        // The notes in a list of frauds would give the label away.
        const auto source = std::ranges::find_if(m_sources, [&](const SourcePtr& each) {
            return each->kind != SourceKind::Annotations && each->find(column->kind, column->id);
        });
        if (source == m_sources.end() || !holdsProse(*column))
            continue;
        for (int row = 0; row < panel.rowCount(); ++row) {
            if (column->levelAt(row).isEmpty())
                continue;
            m_cells.push_back({.kind = DocumentKind::Filing,
                               .companies = {panel.companyOf(row)},
                               .periodEnd = panel.row(row).end,
                               .year = panel.row(row).year,
                               .text = column->levelAt(row)});
            place(m_cells.back(), source->get(), {panel.row(row).company}, panel);
        }
    }
}

void Documents::place(const TextDocument& document, const Source* source, const std::vector<int>& companies,
                      const Panel& panel)
{
    const int index = int(m_all.size());
    PlacedDocument& placed = m_all.emplace_back(PlacedDocument{&document, source});
    for (const int company : companies) {
        m_byCompany[company].push_back(index);
        const auto rows = panel.rowsOf(company);
        const auto row =
            std::ranges::find_if(rows, [&](int each) { return belongsTo(document, panel.row(each)); });
        if (row != rows.end())
            placed.rows.push_back(*row);
    }
    const bool isPlaced = !placed.rows.empty() || document.kind == DocumentKind::Disclosure;
    if (document.isStub)
        placed.placement = Placement::Stub;
    else if (companies.empty())
        placed.placement = Placement::UnknownCompany;
    else
        placed.placement = isPlaced ? Placement::Attached : Placement::NoPeriod;
    if (placed.placement != Placement::Attached || document.kind == DocumentKind::Disclosure)
        return;
    auto& byRow = m_byRow[int(document.isPost() ? Channel::Posts : Channel::Filings)];
    byRow.resize(panel.rowCount());
    for (const int row : placed.rows)
        byRow[row].push_back(index);
}

std::span<const int> Documents::of(int row, Channel channel) const
{
    return has(channel) && row >= 0 ? std::span(m_byRow[int(channel)][row]) : std::span<const int>();
}

const Documents& Panel::documents() const
{
    static const Documents none;
    return m_documents ? *m_documents : none;
}

QString kindName(const TextDocument& document)
{
    const QString name =
        QStringList{tr("Filing"), tr("Analysis"), tr("News"), tr("Message"), tr("Disclosure")}.at(
            int(document.kind));
    return document.isReply ? tr("%1, comment").arg(name) : name;
}

QString placementName(Placement placement)
{
    return QStringList{tr("Attached"), tr("Company not in the project"), tr("Outside the company's years"),
                       tr("Only refers elsewhere"), tr("Imported before")}
        .at(int(placement));
}

int ownYearOf(const TextDocument& document)
{
    if (document.isPost() && document.date.isValid())
        return document.date.year();
    if (document.year != noYear)
        return document.year;
    if (document.periodEnd.isValid())
        return fiscalYearOf(document.periodEnd);
    return document.date.isValid() ? document.date.year() - 1 : noYear;
}

QDate cutOffOf(const CompanyPeriod& row)
{
    return row.end.isValid() || row.year == noYear ? row.end : QDate(row.year, 12, 31);
}

void addRowsOfDocuments(Source& source)
{
    QHash<QString, int> numbers;
    std::set<std::pair<int, int>> made;
    for (const TextDocument& document : source.texts->documents) {
        if (document.kind == DocumentKind::Disclosure)
            continue;
        for (const QString& name : document.companies) {
            const QString key = companyKey(name);
            if (!numbers.contains(key)) {
                numbers.insert(key, int(source.companies.size()));
                source.companies << name;
            }
            const CompanyPeriod row{numbers[key], ownYearOf(document),
                                    document.isPost() ? QDate() : document.periodEnd};
            if (made.insert({row.company, row.year}).second)
                source.rows.push_back(row);
        }
    }
}

} // namespace tickmark
