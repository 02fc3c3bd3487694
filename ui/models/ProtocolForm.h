#pragma once

#include "core/evaluation/Run.h"
#include "ui/widgets/Widgets.h"

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace tickmark {

/// The label to learn, and how the rows are split.
class ProtocolForm : public Card
{
    Q_OBJECT

public:
    ProtocolForm();

    /// Offers what the panel allows, and comes as near to `protocol` as that does.
    void show(const tickmark::Panel& panel, const Protocol& protocol);
    [[nodiscard]] Protocol protocol() const;
    [[nodiscard]] const QString& trainingProject() const { return m_trainingProject; }

signals:
    void changed();

private:
    QSpinBox* addNumber(const QString& label, const QString& name, int least, int most);
    void showFields();
    void askForTrainingProject();

    QFormLayout* m_form;
    QComboBox* m_target;
    QComboBox* m_kind;
    QSpinBox* m_folds;
    QSpinBox* m_rounds;
    QSpinBox* m_year;
    QSpinBox* m_testYears;
    QSpinBox* m_gap;
    QPushButton* m_other;
    QSpinBox* m_seed;
    QLabel* m_description;
    QString m_trainingProject;
};

} // namespace tickmark
