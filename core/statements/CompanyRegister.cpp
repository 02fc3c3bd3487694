#include "core/statements/CompanyRegister.h"

#include <QSet>

#include <algorithm>

namespace tickmark {
namespace {

QString registerOf(const QString& code)
{
    return code.section(':', 0, -2);
}

QString numberIn(const QString& code)
{
    return code.section(':', -1);
}

bool holdsFigures(const SourcePtr& source)
{
    return std::ranges::any_of(source->columns, [](const SourceColumn& entry) {
        return entry.column.kind == ColumnKind::Item || entry.column.kind == ColumnKind::Indicator;
    });
}

} // namespace

CompanyRegister::CompanyRegister(const std::vector<SourcePtr>& sources, const QStringList& typedNames,
                                 const std::vector<CompanyLink>& links)
    : m_numbers(sources.size()), m_links(links)
{
    const auto numberSources = [&](std::initializer_list<SourceKind> kinds, bool mayAdd) {
        for (m_sourceInHand = 0; m_sourceInHand < std::ssize(sources); ++m_sourceInHand) {
            if (const Source& source = *sources[m_sourceInHand]; std::ranges::count(kinds, source.kind) > 0)
                m_numbers[m_sourceInHand] = number(source.companies, source.codes, mayAdd);
        }
    };
    numberSources({SourceKind::File, SourceKind::Simulated}, true);
    // Documents bring companies of their own only to a project that has no figures.
    m_firstOfDocuments = size();
    numberSources({SourceKind::Texts}, std::ranges::none_of(sources, holdsFigures));
    for (const QString& name : typedNames)
        number({name}, {}, true);
    for (const CompanyLink& link : links) {
        if (link.kind == CompanyLink::Kind::SameAs)
            join(link);
    }
    numberSources({SourceKind::Annotations}, false);
}

void CompanyRegister::indexKeys()
{
    for (; m_keyedCount < m_names.size(); ++m_keyedCount) {
        const auto company = int(m_keyedCount);
        // A file of labels may name a company by its code alone.
        QStringList spellings{m_names[company]};
        for (const QString& code : codesOf(company))
            spellings << numberIn(code);
        for (const QString& spelling : spellings) {
            const QString key = companyKey(spelling);
            m_byKey.insert(key, m_byKey.value(key, company) == company ? company : -1);
        }
    }
}

bool CompanyRegister::hasRivalCode(int company, const QString& code) const
{
    return !code.isEmpty() && std::ranges::any_of(codesOf(company), [&](const QString& own) {
        return own != code && registerOf(own) == registerOf(code);
    });
}

int CompanyRegister::add(const QString& name, const QString& code)
{
    const bool hasNamesake = m_byName.contains(name);
    m_names << (hasNamesake ? QString("%1 (%2)").arg(name, code.isEmpty() ? QString::number(size() + 1)
                                                                          : numberIn(code))
                            : name);
    m_firstSource.push_back(m_sourceInHand);
    m_byName.insert(m_names.last(), size() - 1);
    return size() - 1;
}

std::vector<int> CompanyRegister::number(const QStringList& names, const QStringList& codes, bool mayAdd)
{
    indexKeys();
    std::vector<int> numbers(names.size(), -1);
    QSet<int> taken;
    // Surer matches go first, so that a near spelling never takes a company that another one matches exactly.
    const auto match = [&](const auto& candidateFor, bool mayShare) {
        for (qsizetype index = 0; index < names.size() && size() > 0; ++index) {
            const int company = numbers[index] < 0 ? candidateFor(index) : -1;
            if (company >= 0 && !hasRivalCode(company, codes.value(index)) &&
                (mayShare || !taken.contains(company)))
                taken.insert(numbers[index] = company);
        }
    };
    match([&](qsizetype index) { return m_byCode.value(codes.value(index), -1); }, true);
    match([&](qsizetype index) { return m_byName.value(names[index], -1); }, !mayAdd);
    match([&](qsizetype index) { return m_byKey.value(companyKey(names[index]), -1); }, !mayAdd);

    for (qsizetype index = 0; index < names.size() && mayAdd; ++index) {
        const QString code = codes.value(index);
        int& company = numbers[index];
        if (company < 0)
            company = add(names[index], code);
        else if (!m_byName.contains(names[index]))
            m_byName.insert(names[index], company);
        if (!code.isEmpty() && !m_byCode.contains(code)) {
            m_byCode.insert(code, company);
            m_codes[company] << code;
        }
    }
    return numbers;
}

void CompanyRegister::join(const CompanyLink& link)
{
    const int from = find(link.name);
    if (from < 0) // its files have been removed
        return;
    const int to = m_byName.value(link.other, from);
    m_names[to] = link.other;
    m_byName.insert(link.other, to);
    if (to == from)
        return;
    indexKeys();
    for (QHash<QString, int>* index : {&m_byName, &m_byCode, &m_byKey})
        std::ranges::replace(*index, from, to);
    for (std::vector<int>& numbers : m_numbers)
        std::ranges::replace(numbers, from, to);
    const QStringList codes = m_codes.take(from);
    m_codes[to] += codes;
    m_firstSource[from] = -1;
}

int CompanyRegister::find(const QString& name) const
{
    if (const auto exact = m_byName.constFind(name); exact != m_byName.cend())
        return *exact;
    const QString key = companyKey(name);
    int found = -1;
    for (const auto& [spelling, company] : m_byName.asKeyValueRange()) {
        if ((found < 0 || company < found) && companyKey(spelling) == key)
            found = company;
    }
    return found;
}

QHash<QString, QString> CompanyRegister::presentNames() const
{
    QHash<QString, QString> present;
    for (const auto& [name, company] : m_byName.asKeyValueRange()) {
        if (name != m_names[company])
            present.insert(name, m_names[company]);
    }
    return present;
}

std::vector<std::pair<QString, QString>> CompanyRegister::lookalikes() const
{
    std::vector<std::pair<QString, QString>> pairs;
    // One file's own companies are its own business.
    if (m_firstSource.empty() || m_firstSource.front() == m_firstSource.back())
        return pairs;
    const auto areKeptApart = [&](int first, int second) {
        return std::ranges::any_of(codesOf(first),
                                   [&](const QString& code) { return hasRivalCode(second, code); }) ||
               std::ranges::any_of(m_links, [&](const CompanyLink& link) {
                   return link.kind == CompanyLink::Kind::Distinct &&
                          std::minmax({find(link.name), find(link.other)}) == std::pair(first, second);
               });
    };
    QHash<QString, int> byLooseKey;
    for (int company = 0; company < size(); ++company) {
        if (m_firstSource[company] < 0)
            continue;
        const QString key = looseCompanyKey(m_names[company]);
        const int earlier = byLooseKey.value(key, -1);
        if (earlier < 0)
            byLooseKey.insert(key, company);
        else if (m_firstSource[earlier] != m_firstSource[company] && !areKeptApart(earlier, company))
            pairs.emplace_back(m_names[earlier], m_names[company]);
    }
    return pairs;
}

} // namespace tickmark
