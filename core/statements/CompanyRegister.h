#pragma once

#include "core/statements/Source.h"

#include <QHash>

namespace tickmark {

/// Decides which of the sources' companies are one and the same. Immutable.
///
/// A code decides first: one code is one company under any name, and two codes of one register are two
/// companies. Otherwise names decide. Within a source each spelling is its own company, and across sources
/// spellings with the same companyKey() meet. A company keeps the name under which it was first imported.
class CompanyRegister
{
public:
    CompanyRegister() = default;
    /// `typedNames` are those of the log of typed figures, which may name companies that no source has.
    CompanyRegister(const std::vector<SourcePtr>& sources, const QStringList& typedNames,
                    const std::vector<CompanyLink>& links);

    /// The number of each company of a source, or -1 where labels or documents name one that has no figures.
    [[nodiscard]] const std::vector<int>& numbersOf(int source) const { return m_numbers[source]; }
    /// By any name that the company has had, in any spelling. -1 where there is none.
    [[nodiscard]] int find(const QString& name) const;
    [[nodiscard]] const QString& nameOf(int company) const { return m_names[company]; }
    [[nodiscard]] QStringList codesOf(int company) const { return m_codes.value(company); }
    /// Some numbers are those of companies that have since joined others, and have no rows.
    [[nodiscard]] int size() const { return int(m_names.size()); }
    /// Whether only documents name the company.
    [[nodiscard]] bool isNamedByDocuments(int company) const { return company >= m_firstOfDocuments; }
    /// The present name of each company that has had another.
    [[nodiscard]] QHash<QString, QString> presentNames() const;

    /// Pairs of names that differ only in their legal form, and that neither codes nor the user tell apart.
    [[nodiscard]] std::vector<std::pair<QString, QString>> lookalikes() const;

private:
    std::vector<int> number(const QStringList& names, const QStringList& codes, bool mayAdd);
    int add(const QString& name, const QString& code);
    void indexKeys();
    void join(const CompanyLink& link);
    [[nodiscard]] bool hasRivalCode(int company, const QString& code) const;

    QStringList m_names;
    std::vector<int> m_firstSource; ///< By company; -1 once it has joined another.
    int m_sourceInHand = 0;
    QHash<int, QStringList> m_codes;
    QHash<QString, int> m_byName;
    QHash<QString, int> m_byCode;
    QHash<QString, int>
        m_byKey; ///< -1 where two companies share a key. Filled only when needed, as keys are slow.
    qsizetype m_keyedCount = 0;
    int m_firstOfDocuments = INT_MAX;
    std::vector<std::vector<int>> m_numbers;
    std::vector<CompanyLink> m_links;
};

} // namespace tickmark
