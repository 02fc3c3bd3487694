#pragma once

#include "core/import/Import.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;

namespace tickmark::importing {

/// Shows what was found in a file, as fields that correct it. A field is hidden where it cannot matter, and
/// marked where the import waits for its answer.
class OptionsForm : public QWidget
{
    Q_OBJECT

public:
    explicit OptionsForm(const QStringList& knownCompanies);

    void present(const ImportPlan& plan, const ImportOptions& options, const TextOptions& text);

signals:
    void edited(const tickmark::importing::ImportOptions& options,
                const tickmark::importing::TextOptions& text);

private:
    struct Field
    {
        QLabel* label = nullptr;
        QComboBox* box = nullptr;
        Setting setting = Setting::None;
    };
    /// Each choice is a text and the value that it stands for. An invalid value leaves the matter to the
    /// file.
    using Choices = std::vector<std::pair<QString, QVariant>>;

    QComboBox* addField(const QString& name, const QString& label, Setting setting,
                        const std::function<void(const QVariant&)>& store, bool isTyped = false);
    static void offer(QComboBox* box, const QString& found, const Choices& choices, const QVariant& chosen);
    void presentFigures(const ImportPlan& plan);
    void arrange(const std::set<QComboBox*>& hidden, Setting setting);

    ImportOptions m_options;
    TextOptions m_text;
    bool m_hasPresented = false;
    QGridLayout* m_layout;
    std::vector<Field> m_fields;
    QComboBox* m_company;
    QComboBox* m_orientation;
    QComboBox* m_sheet;
    QComboBox* m_unit;
    QComboBox* m_currency;
    QComboBox* m_numbers;
    QComboBox* m_dates;
    QComboBox* m_yearEnd;
    QComboBox* m_year;
    QComboBox* m_encoding;
    QComboBox* m_separator;
    QComboBox* m_positive;
    QComboBox* m_others;
    QComboBox* m_negativeAssets;
    QComboBox* m_labelName;
};

} // namespace tickmark::importing
