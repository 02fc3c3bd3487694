#pragma once

#include "ui/data/StatementModel.h"

namespace tickmark {

/// Shows a StatementModel as a spreadsheet would. The names of the lines stay in view, Enter and Tab move on
/// from a typed figure, and Delete and Paste act on the current one.
class FigureGrid : public TableView
{
public:
    FigureGrid();

    [[nodiscard]] StatementModel* figures() const { return m_model; }
    /// Keeps the user's place. While a figure is being typed, the new scope waits for it.
    void setScope(StatementModel::Scope scope);

protected:
    void refit() override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    void moveBy(int rows, int columns);
    [[nodiscard]] bool pastesFigure(const QKeyEvent& event) const;

    StatementModel* m_model;
    std::optional<StatementModel::Scope> m_waiting;
    bool m_wasRefused = false;
};

} // namespace tickmark
