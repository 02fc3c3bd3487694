#include "core/report/PaperParts.h"
#include "core/review/Findings.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

#include <QScrollArea>

namespace tickmark {
namespace {

class FindingsTab : public ReviewTab
{
public:
    explicit FindingsTab(ReviewHost& host)
        : ReviewTab(host), m_revisions(makeSchedule("revisions", tr("Figures that a later file changed")))
    {
        QPushButton* add = makeButton(
            tr("Another matter…"), this, [this] { editFinding(shell(), review(), {}, review()->year()); },
            "newFinding");
        QPushButton* sign = makeButton(
            tr("Conclude and sign…"), this, [this] { editCover(shell(), review()); }, "signPaper");
        m_cover->setObjectName("cover");
        m_revisions->showAllRows();
        m_revised = new Card(tr("Figures that a later file changed"), m_revisions);
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins({});
        column->addLayout(m_cards);
        column->addWidget(m_revised);
        column->addStretch(1);
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({m_cover, add, sign}, 0));
        layout->addWidget(scrolling(content), 1);
    }

private:
    void refresh() override
    {
        m_cover->setText(describeCover(*review()));
        clearLayout(m_cards);
        std::vector<Finding> findings = review()->engagement().findings;
        std::ranges::stable_sort(findings, std::greater(), &Finding::year);
        for (const Finding& finding : findings)
            m_cards->addWidget(buildCard(finding));
        if (findings.empty()) {
            m_cards->addWidget(new Card(tr("No findings yet"),
                                        makeLabel(tr("Choose Record finding on the Overview, or click any "
                                                     "number and record one from its working."),
                                                  TextRole::Muted)));
        }
        m_revisions->setSchedule(revisionSchedule(review()));
        m_revised->setHidden(m_revisions->schedule().lines.empty());
        host().showWorking(findings.empty() ? Working() : findingWorking(findings.front(), *review()));
    }

    Card* buildCard(const Finding& finding)
    {
        auto* card = new Card(
            QString("%1, %2").arg(findingTitle(finding, review()->context()), yearName(finding.year)));
        const auto addLink = [&](const QString& text, const QString& name, std::function<void()> action) {
            QPushButton* button = makeButton(text, this, std::move(action), name);
            button->setProperty("role", "link");
            card->header()->addWidget(button);
        };
        if (const QStringList changes = changesSince(finding, *review()); !changes.isEmpty()) {
            QLabel* notice = makeLabel(tr("Stale: this rests on old figures. %1").arg(changes.join(' ')),
                                       TextRole::Notice);
            notice->setObjectName("stale");
            card->body()->addWidget(notice);
            addLink(tr("Update to today's figures…"), "updateFinding",
                    [=, this] { editFinding(shell(), review(), onCurrentFigures(finding, *review())); });
        }
        if (!finding.topic.isEmpty())
            addLink(tr("Working"), {}, [=, this] { host().showWorking(findingWorking(finding, *review())); });
        addLink(tr("Edit…"), "editFinding", [=, this] { editFinding(shell(), review(), finding); });
        addLink(tr("Delete"), "deleteFinding", [this, id = finding.id] {
            saveEngagement(shell(), review(), tr("Delete a finding"), [id](Engagement& engagement) {
                std::erase_if(engagement.findings, [&](const Finding& each) { return each.id == id; });
            });
            shell().showNote(tr("The finding was deleted. Undo, in the Edit menu, brings it back."));
        });
        auto* form = new QFormLayout;
        form->setHorizontalSpacing(14);
        for (const std::vector<Cell>& cells : findingTable(finding).rows) {
            QLabel* name = makeLabel(cells[0].text, TextRole::Muted);
            name->setWordWrap(false);
            QLabel* text =
                makeLabel(cells[1].text, cells[1].tone == Tone::Muted ? TextRole::Muted : TextRole::Body);
            text->setTextInteractionFlags(Qt::TextSelectableByMouse);
            form->addRow(name, text);
        }
        card->body()->addLayout(form);
        return card;
    }

    QLabel* m_cover = makeLabel({}, TextRole::Muted);
    QVBoxLayout* m_cards = new QVBoxLayout;
    ScheduleView* m_revisions;
    Card* m_revised;
};

} // namespace

ReviewTab* makeFindingsTab(ReviewHost& host)
{
    return new FindingsTab(host);
}

} // namespace tickmark
