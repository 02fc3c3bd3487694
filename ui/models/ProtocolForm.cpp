#include "ui/models/ProtocolForm.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QSpinBox>

namespace tickmark {

using Kind = Split::Kind;

ProtocolForm::ProtocolForm()
    : Card(tr("Target and validation")), m_form(new QFormLayout), m_target(new QComboBox),
      m_kind(new QComboBox), m_other(new QPushButton), m_description(makeLabel({}, TextRole::Muted))
{
    m_target->setObjectName("target");
    m_kind->setObjectName("split");
    for (QComboBox* box : {m_target, m_kind})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_form->addRow(tr("&Label"), m_target);
    m_form->addRow(tr("&Test on"), m_kind);
    m_folds = addNumber(tr("Folds"), "folds", 2, 20);
    m_rounds = addNumber(tr("Repeats"), "rounds", 1, 20);
    m_year = addNumber(tr("Train up to"), "year", 0, 9999);
    m_testYears = addNumber(tr("Test years"), "testYears", 1, 20);
    m_gap = addNumber(tr("Gap in years"), "gap", 0, 10);
    m_form->addRow(tr("Train on"), m_other);
    m_seed = addNumber(tr("Seed"), "seed", 0, std::numeric_limits<int>::max());
    body()->addLayout(m_form);
    body()->addWidget(m_description);

    connect(m_target, &QComboBox::currentIndexChanged, this, &ProtocolForm::changed);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ProtocolForm::changed);
    connect(m_other, &QPushButton::clicked, this, &ProtocolForm::askForTrainingProject);
    connect(this, &ProtocolForm::changed, this, &ProtocolForm::showFields);
}

QSpinBox* ProtocolForm::addNumber(const QString& label, const QString& name, int least, int most)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setKeyboardTracking(false);
    m_form->addRow(label, box);
    connect(box, &QSpinBox::valueChanged, this, &ProtocolForm::changed);
    return box;
}

void ProtocolForm::show(const tickmark::Panel& panel, const Protocol& protocol)
{
    const QSignalBlocker quiet(this);
    m_target->clear();
    for (const Column* label : panel.columns(ColumnKind::Label))
        m_target->addItem(tr("%1 (positive: %2)").arg(label->id, label->levels.value(1, "1")), label->id);
    m_target->setCurrentIndex(std::max(0, m_target->findData(protocol.target)));

    const Split& split = protocol.split;
    m_kind->clear();
    m_kind->addItem(tr("Other companies"), int(Kind::Companies));
    if (const std::vector<int>& years = panel.years(); years.size() > 1) {
        m_kind->addItem(tr("Later years"), int(Kind::AfterYear));
        m_kind->addItem(tr("Each of the last years"), int(Kind::Rolling));
        m_year->setRange(years.front(), years.back() - 1);
        m_year->setValue(split.kind == Kind::AfterYear ? split.year : years[years.size() * 4 / 5 - 1]);
    }
    if (panel.first(ColumnKind::Fold))
        m_kind->addItem(tr("The fold column"), int(Kind::Column));
    m_kind->addItem(tr("This project, as a hold-out"), int(Kind::HoldOut));
    m_kind->setCurrentIndex(std::max(0, m_kind->findData(int(split.kind))));
    m_folds->setValue(split.kind == Kind::Companies ? split.folds : Split().folds);
    m_testYears->setValue(split.kind == Kind::Rolling ? split.folds : 3);
    m_rounds->setValue(split.rounds);
    m_gap->setValue(split.gap);
    m_seed->setValue(int(protocol.seed));
    m_trainingProject.clear();
    showFields();
}

Protocol ProtocolForm::protocol() const
{
    Split split{.kind = Kind(m_kind->currentData().toInt())};
    if (split.kind == Kind::Companies)
        split = {.folds = m_folds->value(), .rounds = m_rounds->value()};
    else if (split.kind == Kind::AfterYear)
        split.year = m_year->value();
    else if (split.kind == Kind::Rolling)
        split = {.kind = Kind::Rolling, .folds = m_testYears->value(), .gap = m_gap->value()};
    return {m_target->currentData().toString(), split, quint32(m_seed->value())};
}

void ProtocolForm::showFields()
{
    const Split split = protocol().split;
    for (const auto& [field, kind] :
         std::initializer_list<std::pair<QWidget*, Kind>>{{m_folds, Kind::Companies},
                                                          {m_rounds, Kind::Companies},
                                                          {m_year, Kind::AfterYear},
                                                          {m_testYears, Kind::Rolling},
                                                          {m_gap, Kind::Rolling},
                                                          {m_other, Kind::HoldOut}})
        m_form->setRowVisible(field, kind == split.kind);
    m_other->setText(m_trainingProject.isEmpty()
                         ? tr("Choose a project…")
                         : QFileInfo(m_trainingProject).completeBaseName().replace('&', "&&"));
    const QString words = split.description();
    m_description->setText(words.left(1).toUpper() + words.mid(1) + '.');
}

void ProtocolForm::askForTrainingProject()
{
    askWhatToOpen(this, tr("Train on another project"), tr("Tickmark projects (*.tickmark)"),
                  [this](const QString& path) {
                      m_trainingProject = path;
                      emit changed();
                  });
}

} // namespace tickmark
