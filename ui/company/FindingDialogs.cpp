#include "core/report/Schedules.h"
#include "core/review/Findings.h"
#include "core/support/Text.h"
#include "ui/company/Dialogs.h"

#include <QDateEdit>
#include <QPlainTextEdit>

namespace tickmark {
namespace {

class SignOffEdit : public QWidget
{
public:
    SignOffEdit(const QString& objectName, const QString& role, const SignOff& signOff)
        : m_name(new QLineEdit(signOff.name)),
          m_date(new QDateEdit(signOff.date.isValid() ? signOff.date : QDate::currentDate()))
    {
        m_name->setObjectName(objectName);
        m_name->setAccessibleName(role);
        m_name->setPlaceholderText(tr("Type your name to sign"));
        m_date->setDisplayFormat("yyyy-MM-dd");
        m_date->setAccessibleName(tr("Date"));
        setLayout(makeRow({m_name, m_date}, 0));
        setFocusProxy(m_name);
        connect(m_name, &QLineEdit::textEdited, this, [this] { m_date->setDate(QDate::currentDate()); });
    }

    [[nodiscard]] SignOff signOff() const
    {
        const QString name = m_name->text().trimmed();
        return name.isEmpty() ? SignOff() : SignOff{name, m_date->date()};
    }

private:
    QLineEdit* m_name;
    QDateEdit* m_date;
};

} // namespace

void editFinding(Shell& shell, const ReviewPtr& review, const QString& topic, int year)
{
    editFinding(shell, review, findingOn(*review, topic, year));
}

void editFinding(Shell& shell, const ReviewPtr& review, const Finding& finding)
{
    auto* dialog = new FormDialog(
        shell.widget(),
        tr("Finding: %1, %2").arg(findingTitle(finding, review->context()), yearName(finding.year)));
    dialog->setMinimumWidth(46 * dialog->fontMetrics().height());
    if (const QStringList changes = changesSince(finding, *review); !changes.isEmpty())
        dialog->addNote(tr("This finding rests on old figures. %1").arg(changes.mid(0, 3).join(' ')),
                        TextRole::Notice);
    auto* observation = dialog->addField(tr("Observation"), makeTextBox("observation", finding.observation));
    auto* explanation =
        dialog->addField(tr("Explanation"), makeTextBox("explanation", finding.explanation,
                                                        tr("What management says, and who said it"), 3));
    auto* evidence =
        dialog->addField(tr("Evidence"), makeTextBox("evidence", finding.evidence,
                                                     tr("What you saw that supports or contradicts it"), 3));
    auto* assertion =
        dialog->addField(tr("Assertion at risk"), makeChoice("assertion", tr("Assertion at risk"),
                                                             usualAssertions(review->context())));
    assertion->setEditable(true);
    assertion->setEditText(finding.assertion);
    auto* response =
        dialog->addField(tr("Planned response"), makeTextBox("response", finding.response, {}, 3));
    auto* status = dialog->addField(tr("Status"), makeChoice("status", tr("Status"), findingStatusNames()));
    status->setCurrentIndex(int(finding.status));
    auto* prepared =
        dialog->addField(tr("Prepared by"), new SignOffEdit("prepared", tr("Preparer"), finding.prepared));
    auto* reviewed =
        dialog->addField(tr("Reviewed by"), new SignOffEdit("reviewed", tr("Reviewer"), finding.reviewed));
    if (!finding.reviewed.name.isEmpty())
        dialog->addNote(tr("Changing the words removes the reviewer's sign-off."));
    (finding.observation.isEmpty() ? observation : explanation)->setFocus();

    const auto typed = [=] {
        Finding result = finding;
        result.observation = observation->toPlainText();
        result.explanation = explanation->toPlainText();
        result.evidence = evidence->toPlainText();
        result.assertion = assertion->currentText().trimmed();
        result.response = response->toPlainText();
        result.status = FindingStatus(status->currentIndex());
        result.prepared = prepared->signOff();
        result.reviewed = reviewed->signOff();
        return amended(finding, result);
    };
    dialog->ask(
        [=, &shell]() -> Result<void> {
            if (typed().observation.trimmed().isEmpty())
                return Error{.problem = tr("Say what you observed.")};
            saveEngagement(shell, review, tr("Record a finding"),
                           [result = typed()](Engagement& engagement) { engagement.put(result); });
            shell.showNote(tr("The finding is on the Findings tab."));
            return {};
        },
        [=] { return typed() != finding; });
}

void editCover(Shell& shell, const ReviewPtr& review)
{
    const PaperCover cover = standingCover(*review);
    auto* dialog = new FormDialog(shell.widget(), tr("Work paper for %1").arg(yearName(review->year())));
    auto* reference = dialog->addField(tr("Reference"), new QLineEdit(cover.reference));
    auto* purpose = dialog->addField(tr("Purpose"), makeTextBox("purpose", cover.purpose, usualPurpose(), 3));
    auto* conclusion = dialog->addField(tr("Conclusion"), makeTextBox("conclusion", cover.conclusion, {}, 5));
    auto* prepared =
        dialog->addField(tr("Prepared by"), new SignOffEdit("prepared", tr("Preparer"), cover.prepared));
    auto* reviewed =
        dialog->addField(tr("Reviewed by"), new SignOffEdit("reviewed", tr("Reviewer"), cover.reviewed));
    dialog->addNote(tr("A sign-off lapses when the figures, the planning or the findings change."));
    const auto typed = [=] {
        return amended(cover, {reference->text(), purpose->toPlainText(), conclusion->toPlainText(),
                               prepared->signOff(), reviewed->signOff(), cover.signedDigest});
    };
    dialog->ask(
        [=, &shell]() -> Result<void> {
            PaperCover result = typed();
            result.signedDigest = paperDigest(*review);
            saveEngagement(shell, review, tr("Sign the work paper"),
                           [result, year = review->year()](Engagement& engagement) {
                               engagement.covers[year] = result;
                           });
            return {};
        },
        [=] { return typed() != cover; });
}

} // namespace tickmark
