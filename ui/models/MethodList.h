#pragma once

#include "core/methods/Method.h"
#include "ui/widgets/Widgets.h"

class QCheckBox;
class QListWidget;

namespace tickmark {

class Workspace;

/// The built-in methods and the project's own, to be ticked and edited.
class MethodList : public Card
{
    Q_OBJECT

public:
    explicit MethodList(Workspace& workspace);

    /// Lists the project's methods afresh, and ticks these ids.
    void show(const QStringList& ids);
    [[nodiscard]] std::vector<Method> ticked() const;
    [[nodiscard]] QStringList tickedIds() const;
    /// Whether a method that names its own indicators keeps them.
    [[nodiscard]] bool keepsOwnIndicators() const;

signals:
    void changed();

private:
    void showCurrent();
    void edit();

    Workspace& m_workspace;
    QListWidget* m_list;
    QLabel* m_description;
    QPushButton* m_remove;
    QCheckBox* m_ownIndicators;
    std::vector<Method> m_methods;
};

} // namespace tickmark
