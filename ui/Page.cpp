#include "ui/Page.h"

#include "core/operations/ExportGuard.h"
#include "core/support/Files.h"

#include <QFileInfo>

namespace tickmark {

const std::vector<PageFacts>& allPages()
{
    static const std::vector<PageFacts> pages{
        {PageId::Start, "start", Page::tr("Start"), "tour.md"},
        {PageId::Data, "data", Page::tr("Data"), "importing.md"},
        {PageId::Company, "company", Page::tr("Company"), "company.md"},
        {PageId::Models, "models", Page::tr("Models"), "methods.md"},
        {PageId::Results, "results", Page::tr("Results"), "results.md"},
        {PageId::Screening, "screening", Page::tr("Screening"), "screening.md"},
        {PageId::Report, "report", Page::tr("Report"), "reports.md"},
        {PageId::Classroom, "classroom", Page::tr("Classroom"), "teaching.md"}};
    return pages;
}

PageId pageNamed(const QString& key)
{
    const auto found = std::ranges::find(allPages(), key, &PageFacts::key);
    return found == allPages().end() ? PageId::Start : found->id;
}

bool isSettled(Shell& shell)
{
    return shell.workspace().isIdle() &&
           std::ranges::none_of(shell.widget()->findChildren<Delay*>(), &QTimer::isActive);
}

Shell* shellOf(const QWidget* widget)
{
    QWidget* top = widget->window();
    while (top->parentWidget())
        top = top->parentWidget()->window();
    return dynamic_cast<Shell*>(top);
}

void saveInBackground(Shell& shell, const QString& path, std::function<Result<QByteArray>(Progress)> bytes)
{
    const auto work = [path, data = shell.workspace().realProject().data,
                       bytes = std::move(bytes)](Progress progress) -> Result<void> {
        TRY(checkExport(path, *data));
        TRY_ASSIGN(const QByteArray made, bytes(progress));
        TRY(progress.check());
        return writeFile(path, made);
    };
    const QString name = QFileInfo(path).fileName();
    shell.workspace().start<void>(Page::tr("Saving %1").arg(name), work, shell.widget(),
                                  [&shell, name](const Result<void>& saved) {
                                      if (saved)
                                          shell.showNote(Page::tr("Saved %1.").arg(name));
                                      else
                                          shell.showError(saved.error());
                                  });
}

Page::Page(Shell& shell) : m_shell(shell)
{
    connect(&shell.workspace(), &Workspace::changed, this, [this] {
        m_isStale = !isVisible();
        if (!m_isStale)
            refresh();
    });
}

void Page::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (std::exchange(m_isStale, false))
        refresh();
}

} // namespace tickmark
