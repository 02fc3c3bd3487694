#pragma once

#include "core/indicators/ModelInputs.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace tickmark {

/// The indicators that the data gives, by theme, to be ticked.
class IndicatorPicker : public Card
{
    Q_OBJECT

public:
    IndicatorPicker();

    void setOffer(const std::vector<OfferedIndicator>& offered, const std::vector<IndicatorSet>& sets,
                  int rowCount);
    /// Empty takes the defaults.
    void tick(const QStringList& ids);
    [[nodiscard]] QStringList ticked() const;
    [[nodiscard]] bool isAtDefaults() const { return ticked() == m_defaults; }

signals:
    void changed();

private:
    void setTicks(const QStringList& ids);
    void filter(const QString& text);
    void showCount();

    QLineEdit* m_search;
    QMenu* m_sets;
    QTreeWidget* m_tree;
    std::vector<QTreeWidgetItem*> m_items; ///< In the order offered.
    QStringList m_defaults;
    bool m_isAnnouncing = false;
};

} // namespace tickmark
