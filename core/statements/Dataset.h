#pragma once

#include "core/statements/Identities.h"
#include "core/statements/Merge.h"
#include "core/statements/Panel.h"

#include <map>

namespace tickmark {

enum class Origin { None, Imported, Derived, Typed };

/// A statement line that matches no line item, with a figure for each of a company's rows.
struct OtherLine
{
    QString caption;
    Statement statement = Statement::Other;
    std::vector<double> values;
    QStringList origins;
};

/// A project's sources and the panel that merging them gives. Immutable, so any thread may read it.
class Dataset
{
public:
    Dataset() = default;
    /// Both lists are oldest first.
    explicit Dataset(std::vector<SourcePtr> sources, std::vector<Correction> corrections = {});

    [[nodiscard]] const Panel& panel() const { return m_panel; }
    [[nodiscard]] const std::vector<SourcePtr>& sources() const { return m_sources; }
    [[nodiscard]] const std::vector<Correction>& corrections() const { return m_corrections; }
    /// Figures that differ from those preferred, in order of row.
    [[nodiscard]] const std::vector<Revision>& revisions() const { return m_revisions; }
    [[nodiscard]] const Lineage& lineage() const { return m_lineage; }

    /// Whether any figure is simulated, which every view and report must then say.
    [[nodiscard]] bool isSimulated() const;
    /// If so, amounts must not be added or compared across companies; ratios may be.
    [[nodiscard]] bool hasMixedCurrencies() const;

    [[nodiscard]] Origin originOf(int row, const Column& column) const;
    /// The rule behind a derived figure, or else null.
    [[nodiscard]] const Identity* derivationOf(int row, const Column& column) const;
    /// Where the figure in use came from, in words: the file, sheet and cell, or how it was derived.
    [[nodiscard]] QString describeOrigin(int row, const Column& column) const;
    /// Where the figure that is not in use came from.
    [[nodiscard]] QString describeOther(const Revision& revision) const;
    [[nodiscard]] std::vector<OtherLine> otherLines(int company) const;

private:
    using FigureKey = std::tuple<int, ColumnKind, QString>;

    void applyCorrections(const std::vector<Correction>& standing, Merged& merged);

    std::vector<SourcePtr> m_sources;
    std::vector<Correction> m_corrections;
    Panel m_panel;
    Lineage m_lineage;
    std::vector<Revision> m_revisions;
    DerivationMarks m_derived;
    std::map<FigureKey, Correction> m_typed;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

} // namespace tickmark
