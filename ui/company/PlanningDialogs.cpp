#include "core/operations/ReviewChanges.h"
#include "core/report/Schedules.h"
#include "core/support/Text.h"
#include "ui/company/Dialogs.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace tickmark {
namespace {

/// Edits a share as a percentage.
class ShareEdit : public DecimalBox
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
    auto* basis = dialog->addField(tr("Basis"), makeChoice("basis", tr("Basis"), materialityBasisNames()));
    auto* share = dialog->addField(tr("Share of the basis"), new ShareEdit("share", policy.share, 0.01));
    auto* amount = dialog->addField(
        tr("Amount"), new NumberEdit("amount", orBlank(policy.amount), tr("In whole currency units")));
    auto* performance = dialog->addField(tr("Performance materiality"),
                                         new ShareEdit("performance", policy.performanceShare));
    auto* trivial = dialog->addField(tr("Trivial amount"), new ShareEdit("trivial", policy.trivialShare));
    auto* reason = dialog->addField(tr("Reason for the basis"), makeTextBox("reason", policy.reason));
    auto* outcome = dialog->addField({}, makeLabel({}, TextRole::Notice));
    dialog->addNote(tr("A difference from expectation is an exception when it reaches both thresholds."));
    auto* money =
        dialog->addField(tr("Threshold in money"), new NumberEdit("money", orBlank(planning.moneyThreshold),
                                                                  tr("Performance materiality")));
    auto* percent =
        dialog->addField(tr("Threshold in percent"), new ShareEdit("percent", planning.percentThreshold));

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
    dialog->addNote(tr("In whole currency units, with costs positive. Leave blank what has no budget."));
    std::map<std::pair<QString, int>, NumberEdit*> edits;
    for (const Analytic& analytic : review->context().analytics()) {
        const std::pair key(analytic.id, review->year());
        if (analytic.hasExpectation())
            edits[key] = dialog->addField(
                analytic.name,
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
    auto* search = dialog->addField(tr("Search"), new QLineEdit);
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Companies"));
    list->setUniformItemSizes(true);
    dialog->form()->addRow(list);
    const QStringList& picked = review->planning().peers.picked;
    QStringList names = review->context().panel().companies();
    names.removeAll(review->company());
    std::stable_partition(names.begin(), names.end(),
                          [&](const QString& name) { return picked.contains(name); });
    for (const QString& name : names)
        (new QListWidgetItem(name, list))->setCheckState(picked.contains(name) ? Qt::Checked : Qt::Unchecked);
    if (names.isEmpty())
        dialog->addNote(tr("The project has no other company. Import the peers' statements first."),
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
    dialog->addNote(tr("Amounts are in whole currency units, and stakes are fractions, such as %1.")
                        .arg(QLocale().toString(0.35)));
    QHash<QString, NumberEdit*> edits;
    for (const LineItem& item : lineItems()) {
        if (item.statement == Statement::Other)
            edits[item.id] = dialog->addField(
                item.name, new NumberEdit(item.id, review->value(item.id, review->position())));
    }
    auto* source = dialog->addField(tr("Where they come from"), new QLineEdit);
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

} // namespace tickmark
