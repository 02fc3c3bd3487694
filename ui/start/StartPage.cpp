#include "ui/start/StartPage.h"

#include "core/operations/Samples.h"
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
    QObject::connect(button, &QPushButton::clicked, card,
                     [&shell, id = sample.id] { openSample(shell, id, [&shell] { showNextPage(shell); }); });
    return card;
}

} // namespace

StartPage::StartPage(Shell& shell) : Page(shell), m_recent(new QVBoxLayout)
{
    auto* own = new Card(tr("Your own statements"));
    own->body()->addWidget(
        makeLabel(tr("Import a workbook, a CSV table or a filing, or drop files anywhere on "
                     "this window. Nothing leaves this computer."),
                  TextRole::Muted));
    QPushButton* import = makePrimaryButton(tr("Import files…"), "import");
    auto* open = new QPushButton(tr("Open a project…"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(import);
    buttons->addWidget(open);
    buttons->addStretch();
    own->body()->addLayout(buttons);
    own->body()->addStretch();
    connect(import, &QPushButton::clicked, this, [&shell] { shell.importFiles(); });
    connect(open, &QPushButton::clicked, this, [&shell] { askForProject(shell); });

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
    layout->addStretch();
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins({});
    outer->addWidget(scrolling(content));
}

void StartPage::refresh()
{
    clearLayout(m_recent);
    for (const QString& path : recentProjects().mid(0, 5)) {
        auto* button = new QPushButton(QFileInfo(path).completeBaseName().replace('&', "&&"));
        button->setProperty("role", "link");
        button->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
        connect(button, &QPushButton::clicked, this, [this, path] { openAndShow(shell(), path); });
        m_recent->addWidget(button, 0, Qt::AlignLeft);
    }
    if (m_recent->isEmpty())
        m_recent->addWidget(
            makeLabel(tr("The projects that you open will be listed here."), TextRole::Muted));
}

void openSample(Shell& shell, const QString& id, std::function<void()> opened)
{
    const std::vector<Sample> all = samples();
    const QString title = std::ranges::find(all, id, &Sample::id)->title;
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    folder.mkpath(".");
    const QString path = folder.filePath(title + ".tickmark");
    if (QFileInfo::exists(path))
        shell.workspace().open(path, std::move(opened));
    else
        shell.workspace().create(path, {StartPage::tr("Making the sample"), addSample(id)},
                                 std::move(opened));
}

} // namespace tickmark
