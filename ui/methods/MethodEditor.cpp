#include "ui/methods/MethodEditor.h"

#include "ui/Page.h"
#include "ui/methods/SettingsForm.h"
#include "ui/widgets/Forms.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QJsonDocument>
#include <QListWidget>
#include <QMenu>
#include <QScrollArea>

namespace tickmark {
namespace {

/// The list shows the steps, and then these.
enum LaterStage { LearnerStage, SearchStage, IndustryStage };

class MethodEditor : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(MethodEditor)

public:
    MethodEditor(QWidget* parent, const Method& method) : QDialog(parent), m_original(method)
    {
        setObjectName("methodEditor");
        setWindowTitle(tr("Edit the method"));
        resize(980, 600);
        auto* middle = new QHBoxLayout;
        middle->addWidget(makeStageList());
        auto* detail = new QWidget;
        m_detail = new QVBoxLayout(detail);
        m_detail->setSpacing(10);
        middle->addWidget(new Card({}, scrolling(detail)), 1);

        QVBoxLayout* layout = pageLayout(this);
        layout->addLayout(makeHeader());
        layout->addLayout(middle, 1);
        layout->addWidget(m_problem);
        layout->addLayout(makeFooter());
        m_problem->setObjectName("problem");
        m_name->setFocus();
        adopt(method);
    }

    [[nodiscard]] const Method& method() const { return m_method; }
    void reject() override { discardDialog(*this, m_method != m_original); }

private:
    QLayout* makeHeader()
    {
        auto* form = new QFormLayout;
        const auto addLine = [&](const QString& label, const char* name, const auto& edited) {
            auto* line = new QLineEdit;
            line->setObjectName(name);
            form->addRow(label, line);
            connect(line, &QLineEdit::textEdited, this, [this, edited](const QString& text) {
                edited(text.trimmed());
                showProblem();
            });
            return line;
        };
        m_name = addLine(tr("&Name"), "name", [this](const QString& text) { m_method.name = text; });
        m_description = addLine(tr("D&escription"), "description",
                                [this](const QString& text) { m_method.description = text; });
        m_indicators = addLine(tr("&Indicators"), "indicators", [this](const QString& text) {
            m_method.indicators.clear();
            for (const QString& word : text.split(','))
                m_method.indicators << word.trimmed();
            m_method.indicators.removeAll(QString());
        });
        m_indicators->setPlaceholderText(
            tr("The data's own. Or name sets and indicators, separated by commas."));
        return form;
    }

    QPushButton* addButton(QLayout* layout, const QString& text, const char* name,
                           std::function<void()> action)
    {
        QPushButton* button = makeButton(text, this, std::move(action), name);
        layout->addWidget(button);
        return button;
    }

    QWidget* makeStageList()
    {
        m_stages->setObjectName("stages");
        m_stages->setAccessibleName(tr("Stages"));
        connect(m_stages, &QListWidget::currentRowChanged, this, [this] { showStage(); });
        auto* card = new Card(tr("Stages, in order"), m_stages);
        card->setFixedWidth(290);

        auto* menu = new QMenu(this);
        menu->setToolTipsVisible(true);
        for (const Step* step : allSteps()) {
            QAction* action = menu->addAction(step->about().name, this, [this, step] { addStep(*step); });
            action->setObjectName(step->about().id);
            action->setToolTip(plainToolTip(step->about().help));
        }
        addButton(card->header(), tr("&Add a step"), "add", [] {})->setMenu(menu);
        auto* buttons = new QHBoxLayout;
        card->body()->addLayout(buttons);
        m_up = addButton(buttons, tr("&Up"), "up", [this] { moveStep(-1); });
        m_down = addButton(buttons, tr("&Down"), "down", [this] { moveStep(1); });
        m_remove = addButton(buttons, tr("&Remove"), "remove", [this] {
            steps().erase(steps().begin() + m_stages->currentRow());
            listStages(m_stages->currentRow());
        });
        return card;
    }

    QLayout* makeFooter()
    {
        const QString filter = tr("Method files (*.json)");
        auto* footer = new QHBoxLayout;
        addButton(footer, tr("&Open a file…"), "load", [this, filter] {
            askWhatToOpen(this, tr("Open a method"), filter, [this](const QString& path) {
                if (const Result<Method> method = readMethodFile(path))
                    adopt(*method);
                else
                    say(method.error().message());
            });
        });
        m_save = addButton(footer, tr("&Save as a file…"), "save", [this, filter] {
            askWhereToSave(this, tr("Save the method"), m_method.name + ".json", filter,
                           [this](const QString& path) {
                               saveInBackground(*shellOf(this), path, [method = m_method](Progress) {
                                   return QJsonDocument(method.toJson()).toJson();
                               });
                           });
        });
        footer->addStretch();
        addButton(footer, tr("Cancel"), "cancel", [this] { reject(); });
        footer->addWidget(m_accept);
        m_accept->setDefault(true);
        connect(m_accept, &QPushButton::clicked, this, &QDialog::accept);
        return footer;
    }

    std::vector<Configured<Step>>& steps() { return m_method.recipe.steps; }

    void adopt(const Method& method)
    {
        m_method = method;
        m_name->setText(method.name);
        m_description->setText(method.description);
        m_description->setCursorPosition(0);
        m_indicators->setText(method.indicators.join(", "));
        listStages(int(steps().size()) + LearnerStage);
    }

    /// After the selected step.
    void addStep(const Step& step)
    {
        const int place =
            step.about().comesFirst ? 0 : std::min(m_stages->currentRow() + 1, int(steps().size()));
        steps().insert(steps().begin() + place, Configured<Step>::of(step));
        listStages(place);
    }

    void moveStep(int by)
    {
        const int row = m_stages->currentRow();
        std::swap(steps()[row], steps()[row + by]);
        listStages(row + by);
    }

    void listStages(int selected)
    {
        const Recipe& recipe = m_method.recipe;
        const QSignalBlocker quiet(m_stages);
        m_stages->clear();
        for (const Configured<Step>& step : recipe.steps)
            m_stages->addItem(QString("%1. %2").arg(m_stages->count() + 1).arg(step.part->about().name));
        m_stages->addItem(tr("Learner: %1").arg(recipe.learner.part->about().name));
        m_stages->addItem((recipe.search ? tr("%1: on") : tr("%1: off")).arg(geneticSearch().about().name));
        m_stages->addItem(
            (recipe.byIndustry ? tr("%1: on") : tr("%1: off")).arg(industryModels().about().name));
        m_stages->setCurrentRow(selected);
        showStage();
        showProblem();
    }

    void showStage()
    {
        Recipe& recipe = m_method.recipe;
        const int row = m_stages->currentRow();
        const int count = int(steps().size());
        m_up->setEnabled(row > 0 && row < count);
        m_down->setEnabled(row + 1 < count);
        m_remove->setEnabled(row < count);
        clearLayout(m_detail);
        if (row < count)
            showPart(*steps()[row].part, nullptr, &steps()[row].settings);
        else if (row == count + LearnerStage)
            showPart(*recipe.learner.part, makeLearnerChoice(), &recipe.learner.settings);
        else if (row == count + SearchStage)
            showOption(geneticSearch(), recipe.search);
        else
            showOption(industryModels(), recipe.byIndustry);
        placeInTabOrder(*m_detail, m_remove);
    }

    /// `settings` is null for an option that is off.
    void showPart(const Component& part, QWidget* chooser, Settings* settings)
    {
        const Description& about = part.about();
        m_detail->addWidget(chooser ? chooser : makeLabel(about.name, TextRole::Heading), 0, Qt::AlignLeft);
        m_detail->addWidget(makeLabel(about.help));
        if (!about.unavailability.isEmpty())
            m_detail->addWidget(makeLabel(about.unavailability, TextRole::Notice));
        if (settings) {
            const bool isSearched = m_method.recipe.search && &part == m_method.recipe.learner.part;
            m_detail->addWidget(makeSettingsForm(
                about.parameters, *settings, [settings](const Settings& edited) { *settings = edited; },
                isSearched));
        }
        m_detail->addStretch();
    }

    /// Replaces the detail pane, and hands the focus to the successor of the control that asked for it.
    void relistFrom(const QWidget* control)
    {
        const bool hadFocus = control->hasFocus();
        listStages(m_stages->currentRow());
        if (hadFocus)
            m_detail->itemAt(0)->widget()->setFocus();
    }

    QWidget* makeLearnerChoice()
    {
        auto* box = new QComboBox;
        box->setObjectName("learner");
        box->setAccessibleName(tr("Learner"));
        for (const Learner* learner : allLearners())
            box->addItem(learner->about().name, learner->about().id);
        box->setCurrentIndex(box->findData(m_method.recipe.learner.part->about().id));
        connect(box, &QComboBox::currentIndexChanged, this, [this, box](int index) {
            m_method.recipe.learner = Configured<Learner>::of(*allLearners()[index]);
            relistFrom(box);
        });
        return box;
    }

    void showOption(const Component& part, std::optional<Settings>& settings)
    {
        auto* box = new QCheckBox(part.about().name);
        box->setObjectName(part.about().id);
        box->setChecked(settings.has_value());
        connect(box, &QCheckBox::toggled, this, [this, box, &part, &settings](bool isOn) {
            settings = isOn ? std::optional(Configured<Component>::of(part).settings) : std::nullopt;
            relistFrom(box);
        });
        showPart(part, box, settings ? &*settings : nullptr);
    }

    void showProblem()
    {
        // What cannot be read back must not be saved.
        const Result<Method> reread = Method::fromJson(m_method.toJson());
        QString problem = {};
        if (m_method.name.isEmpty())
            problem = tr("Give the method a name.");
        else if (!reread)
            problem = reread.error().message();
        say(problem);
        m_accept->setEnabled(problem.isEmpty());
        m_save->setEnabled(problem.isEmpty());
    }

    void say(const QString& problem)
    {
        m_problem->setText(problem);
        m_problem->setHidden(problem.isEmpty());
    }

    Method m_original;
    Method m_method;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_description = nullptr;
    QLineEdit* m_indicators = nullptr;
    QListWidget* m_stages = new QListWidget;
    QVBoxLayout* m_detail = nullptr;
    QLabel* m_problem = makeLabel({}, TextRole::Problem);
    QPushButton* m_up = nullptr;
    QPushButton* m_down = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_save = nullptr;
    QPushButton* m_accept = makePrimaryButton(tr("Use this method"), "accept");
};

} // namespace

void editMethod(QWidget* parent, const Method& method, std::function<void(Method)> accepted)
{
    auto* editor = new MethodEditor(parent, method);
    editor->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(editor, &QDialog::accepted, editor,
                     [editor, accepted = std::move(accepted)] { accepted(editor->method()); });
    editor->open();
}

} // namespace tickmark
