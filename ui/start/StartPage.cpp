#include "ui/start/StartPage.h"

#include "core/classroom/Lesson.h"
#include "core/operations/Samples.h"
#include "ui/classroom/ClassKitDialog.h"
#include "ui/start/RecentProjects.h"
#include "ui/widgets/Widgets.h"

#include <QDir>
#include <QScrollArea>
#include <QStandardPaths>

namespace tickmark {
namespace {

Card* sampleCard(Shell& shell, const Sample& sample)
{
    auto* card = new Card(sample.title);
    card->body()->addWidget(makeLabel(sample.description, TextRole::Muted), 1, Qt::AlignTop);
    auto* button = new QPushButton(StartPage::tr("Open"));
    button->setObjectName("sample-" + sample.id);
    button->setAccessibleName(StartPage::tr("Open %1").arg(sample.title));
    card->body()->addWidget(button, 0, Qt::AlignLeft);
    QObject::connect(button, &QPushButton::clicked, card, [&shell, sample] {
        openSample(shell, sample.id, sample.title, {}, [&shell] { showNextPage(shell); });
    });
    return card;
}

Card* lessonCard(Shell& shell, bool isOfPapers)
{
    auto* card =
        new Card(isOfPapers ? StartPage::tr("The five papers") : StartPage::tr("A class of fifty minutes"));
    auto* list = new QGridLayout;
    list->setVerticalSpacing(6);
    list->setColumnStretch(1, 1);
    for (const Lesson& lesson : lessons()) {
        if (lesson.isOfPaper != isOfPapers)
            continue;
        auto* button = new QPushButton(lesson.title);
        button->setObjectName("lesson-" + lesson.id);
        button->setProperty("role", "link");
        button->setEnabled(lesson.unavailability().isEmpty());
        QObject::connect(button, &QPushButton::clicked, card,
                         [&shell, &lesson] { shell.startLesson(lesson); });
        const int row = list->rowCount();
        list->addWidget(button, row, 0, Qt::AlignLeft);
        list->addWidget(
            makeLabel(button->isEnabled() ? lesson.description : lesson.unavailability(), TextRole::Muted),
            row, 1);
    }
    card->body()->addLayout(list);
    card->body()->addStretch();
    if (!isOfPapers) {
        auto* exercise = new QPushButton(StartPage::tr("Make an exercise…"));
        exercise->setObjectName("makeExercise");
        QObject::connect(exercise, &QPushButton::clicked, card, [&shell] { askForClassKit(shell); });
        card->body()->addWidget(exercise, 0, Qt::AlignLeft);
    }
    return card;
}

} // namespace

StartPage::StartPage(Shell& shell)
    : Page(shell), m_open(new QPushButton(tr("Open a project…"))), m_recent(new QVBoxLayout)
{
    auto* own = new Card(tr("Your own statements"));
    own->body()->addWidget(
        makeLabel(tr("Import a workbook, a CSV table or a filing, or drop files anywhere on "
                     "this window. Nothing leaves this computer."),
                  TextRole::Muted));
    QPushButton* import = makePrimaryButton(tr("Import files…"), "import");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(import);
    buttons->addWidget(m_open);
    buttons->addStretch();
    own->body()->addLayout(buttons);
    own->body()->addStretch();
    connect(import, &QPushButton::clicked, this, [&shell] { shell.importFiles(); });
    connect(m_open, &QPushButton::clicked, this, [&shell] { askForProject(shell); });

    auto* recent = new Card(tr("Recent projects"));
    m_recent->setSpacing(0);
    recent->body()->addLayout(m_recent);
    recent->body()->addStretch();

    auto* top = new QHBoxLayout;
    top->addWidget(own, 1);
    top->addWidget(recent, 1);
    auto* sampleRow = new QHBoxLayout;
    for (const Sample& sample : samples())
        sampleRow->addWidget(sampleCard(shell, sample), 1);

    auto* content = new QWidget;
    QVBoxLayout* layout = pageLayout(content);
    layout->addWidget(
        makeLabel(tr("Find the signs of fraud and distress, and see the working"), TextRole::Title));
    layout->addLayout(top);
    layout->addWidget(makeLabel(tr("Samples"), TextRole::Heading));
    layout->addLayout(sampleRow);
    auto* lessonRow = new QHBoxLayout;
    lessonRow->addWidget(lessonCard(shell, false), 1);
    lessonRow->addWidget(lessonCard(shell, true), 1);
    layout->addWidget(makeLabel(tr("Lessons"), TextRole::Heading));
    layout->addLayout(lessonRow);
    layout->addStretch(1);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins({});
    outer->addWidget(scrolling(content));
}

void StartPage::refresh()
{
    clearLayout(m_recent);
    for (const QString& path : recentProjects().mid(0, 4)) {
        auto* button = new QPushButton(QFileInfo(path).completeBaseName().replace('&', "&&"));
        button->setProperty("role", "link");
        button->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
        connect(button, &QPushButton::clicked, this, [this, path] { openAndShow(shell(), path); });
        m_recent->addWidget(button, 0, Qt::AlignLeft);
    }
    placeInTabOrder(*m_recent, m_open);
    if (m_recent->count() == 0)
        m_recent->addWidget(
            makeLabel(tr("The projects that you open will be listed here."), TextRole::Muted));
}

void openSample(Shell& shell, const QString& id, const QString& name, const MarketSettings& market,
                std::function<void()> opened)
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    folder.mkpath(".");
    const QString path = folder.filePath(name + ".tickmark");
    if (QFileInfo::exists(path))
        shell.workspace().open(path, std::move(opened));
    else
        shell.workspace().create(path, {StartPage::tr("Making the sample"), addSample(id, market)},
                                 std::move(opened));
}

} // namespace tickmark
