#pragma once

#include "core/statements/Identities.h"
#include "core/statements/Merge.h"
#include "core/statements/Panel.h"

namespace tickmark {

enum class Origin { None, Imported, Derived, AddedUp, Typed };

class Dataset;
using DatasetPtr = std::shared_ptr<const Dataset>;

/// A project's sources and a panel that merging them gives. Immutable, so any thread may read it.
///
/// The project's own dataset holds the actual figures of whole years, which is all that models see. It owns
/// further datasets over the same sources, for parts of years and for plans.
class Dataset
{
public:
    Dataset() = default;
    /// The lists are oldest first.
    explicit Dataset(std::vector<SourcePtr> sources, std::vector<Correction> corrections = {},
                     std::vector<CompanyLink> links = {});

    [[nodiscard]] const Panel& panel() const { return m_panel; }
    [[nodiscard]] const std::vector<SourcePtr>& sources() const { return m_sources; }
    [[nodiscard]] const std::vector<Correction>& corrections() const { return m_corrections; }
    [[nodiscard]] const std::vector<CompanyLink>& links() const { return m_links; }
    [[nodiscard]] const CompanyRegister& companyRegister() const { return *m_register; }
    /// Figures that differ from those preferred, in order of row.
    [[nodiscard]] const std::vector<Revision>& revisions() const { return m_revisions; }
    [[nodiscard]] const Lineage& lineage() const { return m_lineage; }

    /// These give null where the sources hold no such figures.
    [[nodiscard]] const DatasetPtr& partYears() const { return m_partYears; }
    [[nodiscard]] const DatasetPtr& budget() const { return m_budget; }
    [[nodiscard]] const DatasetPtr& forecast() const { return m_forecast; }
    /// The companies of the panel, and then those that have only parts of years.
    [[nodiscard]] QStringList companiesWithActuals() const;
    /// The fiscal years of which a company has only a part, oldest first.
    [[nodiscard]] std::vector<int> unfinishedYears(const QString& company) const;
    /// One company's years, with an unfinished one as far as it has gone. It is set against the same months
    /// of the years before where last year has them, and is otherwise annualised.
    [[nodiscard]] DatasetPtr yearToDate(const QString& company, int year) const;
    /// The rows of partYears(), or of this dataset if it holds parts, whose flows add up to a row.
    [[nodiscard]] std::span<const int> summandsOf(int row) const;
    [[nodiscard]] const Dataset& summandData() const { return m_partYears ? *m_partYears : *this; }

    /// Whether any figure is simulated, which every view and report must then say.
    [[nodiscard]] bool isSimulated() const;
    /// If so, amounts must not be added or compared across companies; ratios may be.
    [[nodiscard]] bool hasMixedCurrencies() const;

    [[nodiscard]] Origin originOf(int row, const Column& column) const;
    /// The rule behind a derived figure, or else null.
    [[nodiscard]] const Identity* derivationOf(int row, const Column& column) const;
    /// The source's row that gave an imported figure, or else null.
    [[nodiscard]] const Contribution* contributorOf(int row, const Column& column) const;
    /// Where the figure in use came from, in words: the file, sheet and cell, or how it was derived.
    [[nodiscard]] QString describeOrigin(int row, const Column& column) const;
    /// Where the figure that is not in use came from.
    [[nodiscard]] QString describeOther(const Revision& revision) const;

private:
    using FigureKey = std::tuple<int, ColumnKind, QString>;

    /// One over the same sources, with no figures yet.
    [[nodiscard]] std::shared_ptr<Dataset> sibling() const;
    [[nodiscard]] DatasetPtr planned(Basis basis) const;
    void fillYearsAndParts(Basis basis, const std::vector<Correction>& typed);
    /// `wholeYears` has the opening balances, where the plan's own rows do not.
    void fill(RowPlan plan, const std::vector<Correction>& typed, const Panel* wholeYears = nullptr);
    void applyCorrections(const std::vector<Correction>& standing, const std::vector<CompanyPeriod>& rows,
                          std::vector<Column>& columns);
    void addUp(std::vector<Column>& columns);
    [[nodiscard]] OpeningBalances openingBalances(const Panel& outline, const std::vector<Column>& columns,
                                                  const Panel* wholeYears) const;
    [[nodiscard]] quint8 markOf(int row, const Column& column) const;

    std::vector<SourcePtr> m_sources;
    std::vector<Correction> m_corrections;
    std::vector<CompanyLink> m_links;
    std::shared_ptr<const CompanyRegister> m_register = std::make_shared<CompanyRegister>();
    Panel m_panel;
    Lineage m_lineage;
    std::map<int, std::vector<int>> m_summands;
    std::vector<Revision> m_revisions;
    DerivationMarks m_derived;
    std::map<FigureKey, Correction> m_typed;
    DatasetPtr m_partYears;
    DatasetPtr m_budget;
    DatasetPtr m_forecast;
};

/// The entries of a log that still count, oldest first.
[[nodiscard]] std::vector<Correction> standingCorrections(const std::vector<Correction>& log,
                                                          const QHash<QString, QString>& presentNames = {});

} // namespace tickmark
