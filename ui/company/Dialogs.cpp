#include "ui/company/Dialogs.h"

#include "core/operations/ReviewChanges.h"
#include "core/report/Schedules.h"
#include "core/review/Findings.h"
#include "core/support/Text.h"

#include <QDateEdit>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPlainTextEdit>

namespace tickmark {
namespace {

/// Edits a share as a percentage.
class ShareEdit : public QDoubleSpinBox
{
public:
    ShareEdit(const QString& objectName, double share, double leastPercent = 0)
    {
        setObjectName(objectName);
        setRange(leastPercent, 100);
        setSuffix(QLocale().percent());
        setAlignment(Qt::AlignRight);
        setValue(100 * share);
    }

    [[nodiscard]] double share() const { return value() / 100; }
};

class SignOffEdit : public QWidget
{
public:
    SignOffEdit(const QString& objectName, const SignOff& signOff)
        : m_name(new QLineEdit(signOff.name)),
          m_date(new QDateEdit(signOff.date.isValid() ? signOff.date : QDate::currentDate()))
    {
        m_name->setObjectName(objectName);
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

template <typename Editor>
Editor* addField(FormDialog* dialog, const QString& label, Editor* editor)
{
    dialog->form()->addRow(label, editor);
    return editor;
}

void addNote(FormDialog* dialog, const QString& text, TextRole role = TextRole::Muted)
{
    dialog->form()->addRow(makeLabel(text, role));
}

/// Zero where the box is blank.
Result<double> amountIn(const NumberEdit* edit)
{
    TRY_ASSIGN(const double amount, edit->value());
    if (amount < 0)
        return Error{.problem = tr("An amount cannot be negative here.")};
    return isMissing(amount) ? 0 : amount;
}

} // namespace

void saveEngagement(Shell& shell, const ReviewPtr& review, const QString& title,
                    std::function<void(Engagement&)> change)
{
    shell.workspace().perform(editEngagement(title, review->company(), std::move(change)));
}

void editMateriality(Shell& shell, const ReviewPtr& review)
{
    const Planning& planning = review->planning();
    const MaterialityPolicy& policy = planning.materiality;
    const auto orBlank = [](double amount) { return amount == 0 ? missing : amount; };
    auto* dialog = new FormDialog(shell.widget(), tr("Materiality and thresholds"));
    auto* basis = addField(dialog, tr("Basis"), makeChoice("basis", tr("Basis"), materialityBasisNames()));
    auto* share = addField(dialog, tr("Share of the basis"), new ShareEdit("share", policy.share, 0.01));
    auto* amount = addField(dialog, tr("Amount"),
                            new NumberEdit("amount", orBlank(policy.amount), tr("In whole currency units")));
    auto* performance = addField(dialog, tr("Performance materiality"),
                                 new ShareEdit("performance", policy.performanceShare));
    auto* trivial = addField(dialog, tr("Trivial amount"), new ShareEdit("trivial", policy.trivialShare));
    auto* reason = addField(dialog, tr("Reason for the basis"), makeTextBox("reason", policy.reason));
    auto* outcome = addField(dialog, {}, makeLabel({}, TextRole::Notice));
    addNote(dialog, tr("A difference from expectation is an exception when it reaches both thresholds."));
    auto* money =
        addField(dialog, tr("Threshold in money"),
                 new NumberEdit("money", orBlank(planning.moneyThreshold), tr("Performance materiality")));
    auto* percent =
        addField(dialog, tr("Threshold in percent"), new ShareEdit("percent", planning.percentThreshold));

    const auto typed = [=]() -> Result<Planning> {
        Planning result = review->planning();
        TRY_ASSIGN(const double fixed, amountIn(amount));
        TRY_ASSIGN(result.moneyThreshold, amountIn(money));
        result.materiality = {MaterialityBasis(basis->currentIndex()),
                              share->share(),
                              fixed,
                              performance->share(),
                              trivial->share(),
                              reason->toPlainText()};
        result.percentThreshold = percent->share();
        return result;
    };
    const auto showOutcome = [=] {
        const auto chosen = MaterialityBasis(basis->currentIndex());
        dialog->form()->setRowVisible(share, chosen != MaterialityBasis::Suggested &&
                                                 chosen != MaterialityBasis::Fixed);
        dialog->form()->setRowVisible(amount, chosen == MaterialityBasis::Fixed);
        const Result<Planning> now = typed();
        outcome->setText(now ? describeMaterialityLevels(*review, now->materiality) : now.error().message());
    };
    basis->setCurrentIndex(int(policy.basis));
    showOutcome();
    QObject::connect(basis, &QComboBox::currentIndexChanged, dialog, showOutcome);
    QObject::connect(amount, &QLineEdit::textChanged, dialog, showOutcome);
    for (const ShareEdit* edit : {share, performance, trivial})
        QObject::connect(edit, &QDoubleSpinBox::valueChanged, dialog, showOutcome);
    dialog->ask([=, &shell]() -> Result<void> {
        TRY_ASSIGN(const Planning result, typed());
        if (result.materiality.basis == MaterialityBasis::Fixed && result.materiality.amount == 0)
            return Error{.problem = tr("Give the amount.")};
        saveEngagement(shell, review, tr("Set materiality"),
                       [result](Engagement& engagement) { engagement.planning = result; });
        return {};
    });
}

void editBudget(Shell& shell, const ReviewPtr& review)
{
    auto* dialog = new FormDialog(shell.widget(), tr("Budget for %1").arg(yearName(review->year())));
    addNote(dialog, tr("In whole currency units, with costs positive. Leave blank what has no budget."));
    std::map<std::pair<QString, int>, NumberEdit*> edits;
    for (const Analytic& analytic : review->workbench().analytics()) {
        const std::pair key(analytic.id, review->year());
        if (analytic.hasExpectation())
            edits[key] =
                addField(dialog, analytic.name,
                         new NumberEdit(analytic.id, review->planning().budgetFor(key.first, key.second)));
    }
    dialog->ask([=, &shell]() -> Result<void> {
        Planning result = review->planning();
        result.basis = ExpectationBasis::Budget;
        for (const auto& [key, edit] : edits) {
            TRY_ASSIGN(result.budget[key], edit->value());
        }
        std::erase_if(result.budget, [](const auto& entry) { return isMissing(entry.second); });
        saveEngagement(shell, review, tr("Enter the budget"),
                       [result](Engagement& engagement) { engagement.planning = result; });
        return {};
    });
}

void pickPeers(Shell& shell, const ReviewPtr& review)
{
    auto* dialog = new FormDialog(shell.widget(), tr("Pick peers"));
    auto* search = addField(dialog, tr("Search"), new QLineEdit);
    auto* list = new QListWidget;
    list->setUniformItemSizes(true);
    dialog->form()->addRow(list);
    const QStringList& picked = review->planning().peers.picked;
    QStringList names = review->workbench().panel().companies();
    names.removeAll(review->company());
    std::stable_partition(names.begin(), names.end(),
                          [&](const QString& name) { return picked.contains(name); });
    for (const QString& name : names)
        (new QListWidgetItem(name, list))->setCheckState(picked.contains(name) ? Qt::Checked : Qt::Unchecked);
    if (names.isEmpty())
        addNote(dialog, tr("The project has no other company. Import the peers' statements first."),
                TextRole::Notice);
    QObject::connect(search, &QLineEdit::textChanged, dialog, [list](const QString& text) {
        for (int row = 0; row < list->count(); ++row)
            list->setRowHidden(row, !list->item(row)->text().contains(text, Qt::CaseInsensitive));
    });
    dialog->ask([=, &shell]() -> Result<void> {
        PeerChoice choice{.rule = PeerRule::Picked, .count = review->planning().peers.count};
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                choice.picked << names[row];
        }
        if (choice.picked.size() > PeerChoice::limit)
            return Error{.problem = tr("Pick at most %1 companies.").arg(PeerChoice::limit)};
        saveEngagement(shell, review, tr("Pick peers"),
                       [choice](Engagement& engagement) { engagement.planning.peers = choice; });
        return {};
    });
}

void editFacts(Shell& shell, const ReviewPtr& review)
{
    auto* dialog = new FormDialog(shell.widget(),
                                  tr("Market and governance facts for %1").arg(yearName(review->year())));
    addNote(dialog, tr("Amounts are in whole currency units, and stakes are fractions, such as %1.")
                        .arg(QLocale().toString(0.35)));
    QHash<QString, NumberEdit*> edits;
    for (const LineItem& item : lineItems()) {
        if (item.statement == Statement::Other)
            edits[item.id] = addField(dialog, item.name,
                                      new NumberEdit(item.id, review->value(item.id, review->position())));
    }
    auto* source = addField(dialog, tr("Where they come from"), new QLineEdit);
    dialog->ask([=, &shell]() -> Result<void> {
        std::map<QString, double> facts;
        for (const NumberEdit* edit : edits) {
            if (edit->isModified()) {
                TRY_ASSIGN(facts[edit->objectName()], edit->value());
            }
        }
        TRY_ASSIGN(const Edit typed, typeFacts(*review, facts, source->text()));
        if (!facts.empty())
            shell.workspace().perform(typed);
        return {};
    });
}

void editFinding(Shell& shell, const ReviewPtr& review, const QString& topic, int year)
{
    editFinding(shell, review, findingOn(*review, topic, year));
}

void editFinding(Shell& shell, const ReviewPtr& review, const Finding& finding)
{
    auto* dialog = new FormDialog(
        shell.widget(),
        tr("Finding: %1, %2").arg(findingTitle(finding, review->workbench()), yearName(finding.year)));
    dialog->setMinimumWidth(46 * dialog->fontMetrics().height());
    if (const QStringList changes = changesSince(finding, *review); !changes.isEmpty())
        addNote(dialog, tr("This finding rests on old figures. %1").arg(changes.mid(0, 3).join(' ')),
                TextRole::Notice);
    auto* observation = addField(dialog, tr("Observation"), makeTextBox("observation", finding.observation));
    auto* explanation = addField(
        dialog, tr("Explanation"),
        makeTextBox("explanation", finding.explanation, tr("What management says, and who said it"), 3));
    auto* evidence = addField(
        dialog, tr("Evidence"),
        makeTextBox("evidence", finding.evidence, tr("What you saw that supports or contradicts it"), 3));
    auto* assertion =
        addField(dialog, tr("Assertion at risk"),
                 makeChoice("assertion", tr("Assertion at risk"), usualAssertions(review->workbench())));
    assertion->setEditable(true);
    assertion->setEditText(finding.assertion);
    auto* response =
        addField(dialog, tr("Planned response"), makeTextBox("response", finding.response, {}, 3));
    auto* status = addField(dialog, tr("Status"), makeChoice("status", tr("Status"), findingStatusNames()));
    status->setCurrentIndex(int(finding.status));
    auto* prepared = addField(dialog, tr("Prepared by"), new SignOffEdit("prepared", finding.prepared));
    auto* reviewed = addField(dialog, tr("Reviewed by"), new SignOffEdit("reviewed", finding.reviewed));
    if (!finding.reviewed.name.isEmpty())
        addNote(dialog, tr("Changing the words removes the reviewer's sign-off."));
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
    auto* reference = addField(dialog, tr("Reference"), new QLineEdit(cover.reference));
    auto* purpose = addField(dialog, tr("Purpose"), makeTextBox("purpose", cover.purpose, usualPurpose(), 3));
    auto* conclusion = addField(dialog, tr("Conclusion"), makeTextBox("conclusion", cover.conclusion, {}, 5));
    auto* prepared = addField(dialog, tr("Prepared by"), new SignOffEdit("prepared", cover.prepared));
    auto* reviewed = addField(dialog, tr("Reviewed by"), new SignOffEdit("reviewed", cover.reviewed));
    addNote(dialog, tr("A sign-off lapses when the figures, the planning or the findings change."));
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
