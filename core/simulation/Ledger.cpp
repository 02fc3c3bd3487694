#include "core/simulation/Ledger.h"

#include "core/statements/LineItems.h"
#include "core/support/Text.h"

#include <QStringList>

#include <algorithm>

namespace tickmark {
namespace {

int placeOf(const QString& item)
{
    const LineItem* found = findLineItem(item);
    if (!found)
        qFatal("There is no line item %s", qUtf8Printable(item));
    return int(found - lineItems().data());
}

struct Effect
{
    int item;
    double sign;
};

/// Reads a list such as "+cash -equity".
std::vector<Effect> effectsOf(const QString& list)
{
    std::vector<Effect> effects;
    for (const QString& word : list.split(' ', Qt::SkipEmptyParts))
        effects.push_back({placeOf(word.mid(1)), word[0] == '-' ? -1.0 : 1.0});
    return effects;
}

/// What a debit to an account does to the line items; a credit does the opposite. The first is its own line.
/// As in the indirect method, a debit to anything but cash uses cash in that account's activity.
struct AccountRule
{
    AccountRule(QString title, const QString& debit, const QString& debitOnly = {},
                const QString& creditOnly = {})
        : name(std::move(title)), onDebit(effectsOf(debit + ' ' + debitOnly)), onCredit(effectsOf(debit))
    {
        for (Effect& effect : onCredit)
            effect.sign = -effect.sign;
        std::ranges::copy(effectsOf(creditOnly), std::back_inserter(onCredit));
    }

    QString name;
    std::vector<Effect> onDebit;
    std::vector<Effect> onCredit;
};

std::vector<AccountRule> makeRules()
{
    const QString operating = " -operating_cash_flow";
    const QString investing = " -investing_cash_flow";
    const QString financing = " -financing_cash_flow";
    const QString employed = " +assets_less_current_liabilities";
    const QString current = " +current_assets +total_assets" + employed;
    const QString lasting = " +noncurrent_assets +total_assets" + employed;
    const QString owed = " -total_liabilities -liabilities_and_equity";
    const QString dueSoon = " -current_liabilities" + owed + employed;
    const QString equity = " -equity -total_equity -liabilities_and_equity";
    const QString net = " -continuing_income -net_income -retained_earnings" + equity + operating;
    const QString pretax = " -pretax_income" + net;
    const QString trading = " -operating_income -ebit" + pretax;
    const QString expense = " +operating_expenses +total_operating_costs" + trading;
    return {
        {tr("Cash"), "+cash +closing_cash +net_change_in_cash" + current},
        {tr("Trade receivables"), "+receivables" + current + operating},
        {tr("Inventory"), "+inventory" + current + operating},
        {tr("Other current assets"), "+other_current_assets" + current + operating},
        {tr("Property, plant and equipment"), "+ppe_gross +ppe_net +capex" + lasting + investing},
        {tr("Accumulated depreciation"), "-accumulated_depreciation +ppe_net" + lasting + operating},
        {tr("Goodwill"), "+goodwill" + lasting + investing},
        {tr("Other non-current assets"), "+other_noncurrent_assets" + lasting + investing},
        {tr("Trade payables"), "-payables" + dueSoon + operating},
        {tr("Accrued liabilities"), "-accrued_liabilities" + dueSoon + operating},
        {tr("Deferred revenue"), "-deferred_revenue" + dueSoon + operating},
        {tr("Tax payable"), "-tax_payable" + dueSoon + operating},
        {tr("Short-term debt"), "-short_term_debt" + dueSoon + financing, "+debt_repaid", "+debt_issued"},
        {tr("Long-term debt"), "-long_term_debt -noncurrent_liabilities" + owed + financing, "+debt_repaid",
         "+debt_issued"},
        {tr("Share capital"), "-share_capital" + equity + financing, "+share_buybacks", "+shares_issued"},
        {tr("Dividends"), "+dividends_paid -retained_earnings" + equity + financing},
        {tr("Revenue"), "-revenue -gross_profit -ebitda" + trading},
        {tr("Cost of sales"), "+cost_of_sales +total_operating_costs -gross_profit -ebitda" + trading},
        {tr("Overheads"), "+sga +administrative_expense -ebitda" + expense},
        {tr("Depreciation"), "+depreciation +depreciation_amortization" + expense},
        {tr("Impairment losses"), "+impairment -ebitda" + expense},
        {tr("Interest income"), "-interest_income -ebit -ebitda" + pretax},
        {tr("Interest expense"), "+interest_expense" + pretax},
        {tr("Income tax"), "+income_tax" + net},
    };
}

const std::vector<AccountRule>& rules()
{
    static const std::vector<AccountRule> all = makeRules();
    return all;
}

bool isInvestment(Account account)
{
    return account == Account::Plant || account == Account::Goodwill ||
           account == Account::OtherLongTermAssets;
}

} // namespace

QString accountName(Account account)
{
    return rules()[int(account)].name;
}

QString itemOf(Account account)
{
    return lineItems()[rules()[int(account)].onDebit.front().item].id;
}

Ledger::Ledger() : m_figures(lineItems().size()) {}

void Ledger::post(const Posting& posting)
{
    const auto apply = [&](const std::vector<Effect>& effects) {
        for (const Effect& effect : effects)
            m_figures[effect.item] += effect.sign * posting.amount;
    };
    apply(rules()[int(posting.debit)].onDebit);
    apply(rules()[int(posting.credit)].onCredit);

    // Writing an investment down moves no cash, though its two sides belong to different activities.
    static const auto writeDown = effectsOf("+operating_cash_flow -investing_cash_flow");
    static const auto ofPlant = effectsOf("+capex");
    if (isInvestment(posting.credit) &&
        (posting.debit == Account::Impairment || posting.debit == Account::Depreciation)) {
        apply(writeDown);
        if (posting.credit == Account::Plant)
            apply(ofPlant);
    }
}

void Ledger::closeYear()
{
    static const int closingCash = placeOf("closing_cash");
    for (int item = 0; item < std::ssize(m_figures); ++item) {
        if (lineItems()[item].statement != Statement::Balance && item != closingCash)
            m_figures[item] = 0;
    }
}

double Ledger::balance(Account account) const
{
    return m_figures[rules()[int(account)].onDebit.front().item];
}

double Ledger::figure(const QString& item) const
{
    return m_figures[placeOf(item)];
}

bool Ledger::keeps(int item)
{
    return std::ranges::any_of(rules(), [&](const AccountRule& rule) {
        return std::ranges::count(rule.onDebit, item, &Effect::item) +
               std::ranges::count(rule.onCredit, item, &Effect::item);
    });
}

} // namespace tickmark
