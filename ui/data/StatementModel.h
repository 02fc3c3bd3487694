#pragma once

#include "core/statements/Dataset.h"
#include "ui/widgets/TableView.h"

#include <set>

namespace tickmark {

/// One company's figures, lines down and years across. Line items and labels can be typed.
class StatementModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    struct Scope
    {
        DatasetPtr data;
        QString company;         ///< May be one that the panel does not have yet.
        std::set<int> newYears;  ///< Shown though they have no figures.
        bool showsEmpty = false; ///< Every line item, not only those with figures.
        double unit = 1;
        bool isEditable = true; ///< Only the actual figures of whole years can be typed.
    };

    void setScope(Scope scope);
    /// Those of the columns after the first.
    [[nodiscard]] const std::vector<int>& years() const { return m_years; }

    /// Where a cell's figure came from, and any other that a source gives for it.
    [[nodiscard]] QString explain(const QModelIndex& index) const;
    /// The entry that would set a cell, with no value yet; or nothing where it cannot be typed.
    [[nodiscard]] std::optional<Correction> correctionAt(const QModelIndex& index) const;
    [[nodiscard]] Origin originAt(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void typed(const tickmark::Correction& correction);
    void refused(const QString& text);

private:
    /// A heading has only its text.
    struct Line
    {
        QString text;
        const LineItem* item = nullptr;
        const Column* column = nullptr;

        [[nodiscard]] bool isHeading() const { return !item && !column; }
        [[nodiscard]] bool isAmount() const { return item && item->measure == Measure::Money; }
    };

    void addLines(const QString& heading, std::vector<Line> lines);
    [[nodiscard]] int panelRow(const QModelIndex& index) const;
    [[nodiscard]] double valueAt(const QModelIndex& index) const;
    [[nodiscard]] double unitOf(const Line& line) const;
    [[nodiscard]] std::vector<Revision> revisionsAt(const QModelIndex& index) const;
    [[nodiscard]] Cell cellAt(const QModelIndex& index) const;

    Scope m_scope;
    int m_company = -1;
    std::vector<int> m_years;
    std::vector<int> m_rows; ///< The panel's row for each of the years, or -1.
    std::vector<Line> m_lines;
};

} // namespace tickmark
