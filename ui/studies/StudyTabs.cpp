#include "ui/studies/StudyTabs.h"

#include <QTabWidget>
#include <QVBoxLayout>

namespace tickmark {
namespace {

class StudyTabs : public Page
{
public:
    StudyTabs(Shell& shell, Page* methods) : Page(shell)
    {
        auto* tabs = new QTabWidget;
        tabs->setObjectName("modelTabs");
        tabs->setStyleSheet("QTabWidget#modelTabs::tab-bar { left: 8px; }");
        tabs->addTab(methods, tr("Methods"));
        tabs->addTab(makeStudiesTab(shell), tr("The papers' studies"));
        tabs->addTab(makeGradesTab(shell), tr("Grades without labels"));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 4, 0, 0);
        layout->addWidget(tabs);
    }

protected:
    void refresh() override {} // each tab is a page, and watches the project itself
};

} // namespace

Page* withStudyTabs(Shell& shell, Page* methods)
{
    return new StudyTabs(shell, methods);
}

} // namespace tickmark
