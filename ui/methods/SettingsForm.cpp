#include "ui/methods/SettingsForm.h"

#include "core/support/Text.h"
#include "ui/widgets/Forms.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

namespace tickmark {
namespace {

using Value = Settings::Value;
using Setter = std::function<void(Value)>;

/// Shows no trailing zeros.
class RealBox : public DecimalBox
{
    [[nodiscard]] QString textFromValue(double value) const override
    {
        return locale()
            .toString(value, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
};

template <typename Box, typename Range>
QWidget* setUpBox(Box* box, const Range& range, const Value& value, const Setter& set)
{
    box->setRange(range.min, range.max);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setAlignment(Qt::AlignRight);
    box->setValue(std::get<decltype(range.min)>(value));
    QObject::connect(box, &Box::valueChanged, box, set);
    return box;
}

QWidget* makeField(const IntegerRange& range, const Value& value, const Setter& set)
{
    return setUpBox(new QSpinBox, range, value, set);
}

QWidget* makeField(const RealRange& range, const Value& value, const Setter& set)
{
    auto* box = new RealBox;
    box->setDecimals(8);
    return setUpBox(box, range, value, set);
}

QWidget* makeField(const Choice& choice, const Value& value, const Setter& set)
{
    auto* box = new QComboBox;
    for (const Choice::Option& option : choice.options)
        box->addItem(option.label, option.key);
    box->setCurrentIndex(box->findData(std::get<QString>(value)));
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [choice, set](int index) { set(choice.options[index].key); });
    return box;
}

QWidget* makeField(const Toggle& /*toggle*/, const Value& value, const Setter& set)
{
    auto* box = new QCheckBox;
    box->setChecked(std::get<bool>(value));
    QObject::connect(box, &QCheckBox::toggled, box, set);
    return box;
}

} // namespace

QWidget* makeSettingsForm(const std::vector<ParameterSpec>& specs, const Settings& settings,
                          std::function<void(const Settings&)> changed, bool isSearched)
{
    auto* form = new QWidget;
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setColumnMinimumWidth(1, 110);
    grid->setColumnStretch(2, 1);
    const auto current = std::make_shared<Settings>(settings);
    for (int row = 0; const ParameterSpec& spec : specs) {
        const Setter set = [current, changed, key = spec.key](Value value) {
            current->set(key, std::move(value));
            changed(*current);
        };
        QWidget* field =
            std::visit([&](const auto& domain) { return makeField(domain, settings.value(spec.key), set); },
                       spec.domain);
        const bool isTuned = isSearched && spec.search;
        const QString help =
            isTuned ? tr("The search tries %1 to %2.")
                          .arg(QLocale().toString(spec.search->low), QLocale().toString(spec.search->high))
                    : spec.help;
        field->setObjectName(spec.key);
        field->setAccessibleName(spec.label);
        field->setAccessibleDescription(help);
        field->setEnabled(!isTuned);
        QLabel* label = makeLabel(spec.label);
        label->setWordWrap(false);
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row, 1);
        grid->addWidget(makeLabel(help, TextRole::Muted), row++, 2);
    }
    return form;
}

} // namespace tickmark
