#include "core/simulation/SimulatedCompany.h"

#include <algorithm>

namespace tickmark {
namespace {

using enum Account;

constexpr double taxRate = 0.24;

double inThousands(double amount)
{
    return std::round(amount / 1000) * 1000;
}

} // namespace

SimulatedCompany::SimulatedCompany(const IndustryProfile& industry, const MarketSettings& market,
                                   Random random)
    : m_usual(industry), m_market(market), m_random(random)
{
    for (double* level :
         {&m_usual.receivableDays, &m_usual.inventoryDays, &m_usual.payableDays, &m_usual.plantToRevenue})
        *level *= std::exp(m_random.normal(0, 0.22));
    m_usual.grossMargin *= std::exp(m_random.normal(0, 0.1));
    m_usual.operatingMargin += m_random.normal(0, 0.04);
    m_usual.growth += m_random.normal(0, 0.03);
    m_now = m_usual;
    m_sales = 3e8 * std::exp(std::clamp(m_random.normal(0, 1.1), -2.5, 4.0));
    m_debtShare = m_random.uniform(0.05, 0.5);
    m_payout = m_random.uniform(0.1, 0.7);
    m_facts.shares = inThousands(m_sales / m_random.uniform(8, 40));
    m_facts.boardSize = 5 + m_random.below(9);
    m_facts.largestHolderShare = (8 + m_random.below(55)) / 100.0;
    m_facts.institutionalShare =
        std::round(m_random.uniform(10, 90) * (1 - m_facts.largestHolderShare)) / 100;
    m_facts.independentShare = (25 + m_random.below(55)) / 100.0;
    m_facts.ceoIsChair = m_random.chance(0.3);
    m_facts.hasLargeAuditor = m_random.chance(0.6);

    const double plant = m_sales * m_usual.plantToRevenue;
    post(Plant, Cash, 1.6 * plant);
    post(Cash, AccumulatedDepreciation, 0.6 * plant);
    post(Cash, LongTermDebt, m_debtShare * (plant + 0.3 * m_sales));
    post(Cash, ShareCapital, (1 - m_debtShare) * (plant + 0.3 * m_sales));
    constexpr int unreportedYears = 4; // so that the first year reported is as settled as the rest
    for (int year = 0; year < unreportedYears; ++year)
        runYear(0);
}

void SimulatedCompany::runYear(double shock)
{
    m_ledger.closeYear();
    drift(shock);
    trade();
    invest();
    misstate();
    finance();
    judge();
}

void SimulatedCompany::post(Account debit, Account credit, double amount)
{
    if (amount < 0)
        std::swap(debit, credit);
    m_ledger.post({debit, credit, inThousands(std::abs(amount))});
}

void SimulatedCompany::settleAsset(Account account, double target)
{
    post(account, Cash, target - m_ledger.balance(account));
}

void SimulatedCompany::settleLiability(Account account, double target)
{
    post(Cash, account, std::max(0.0, target) - m_ledger.balance(account));
}

void SimulatedCompany::drift(double shock)
{
    const auto wander = [&](double IndustryProfile::*level, double deviation) {
        m_now.*level = m_usual.*level * std::pow(m_now.*level / m_usual.*level, 0.7) *
                       std::exp(m_random.normal(0, deviation));
    };
    wander(&IndustryProfile::receivableDays, 0.07);
    wander(&IndustryProfile::inventoryDays, 0.08);
    wander(&IndustryProfile::payableDays, 0.08);
    wander(&IndustryProfile::plantToRevenue, 0.04);
    m_now.growth = std::lerp(m_usual.growth, m_now.growth, 0.3) + shock + m_random.normal(0, 0.06);

    // Honest reasons to look odd.
    if (m_random.chance(0.04)) // easier credit for a large customer
        m_now.receivableDays *= m_random.uniform(1.15, 1.45);
    if (m_random.chance(0.04)) // stock built for a launch
        m_now.inventoryDays *= m_random.uniform(1.15, 1.5);
    if (m_random.chance(0.03)) // a new factory
        m_now.plantToRevenue *= m_random.uniform(1.1, 1.3);
    if (m_random.chance(0.03)) // a product that takes off
        m_now.growth += m_random.uniform(0.2, 0.5);
    if (m_random.chance(0.03)) { // a lasting loss of business
        m_usual.operatingMargin -= m_random.uniform(0.03, 0.1);
        m_now.growth -= 0.12;
    }

    const double change = 0.3 * (m_usual.operatingMargin - m_now.operatingMargin) +
                          0.1 * (m_now.growth - m_usual.growth) + m_random.normal(0, 0.013);
    m_now.operatingMargin += change;
    m_now.grossMargin =
        std::clamp(std::lerp(m_usual.grossMargin, m_now.grossMargin, 0.8) + 0.6 * change, 0.05, 0.9);
    m_sales = std::max(2e6, m_sales * std::exp(m_now.growth));
}

void SimulatedCompany::trade()
{
    const double costOfSales = m_sales * (1 - m_now.grossMargin);
    const double depreciation =
        m_usual.depreciationRate * m_random.uniform(0.93, 1.07) * m_ledger.figure("ppe_net");
    const double usualDepreciation = m_usual.depreciationRate * m_usual.plantToRevenue;
    const double overheads =
        m_sales * std::max(0.02, m_now.grossMargin - m_now.operatingMargin - usualDepreciation);
    const double debt = m_ledger.balance(LongTermDebt) + m_ledger.balance(ShortTermDebt);
    post(InterestExpense, Cash,
         debt * (0.035 + 0.05 * std::min(1.0, debt / m_ledger.figure("total_assets"))));
    post(Cash, InterestIncome, m_random.uniform(0.012, 0.025) * std::max(0.0, m_ledger.balance(Cash)));
    post(Receivables, Revenue, m_sales);
    post(Inventory, Payables, costOfSales);
    post(CostOfSales, Inventory, costOfSales);
    post(Overheads, AccruedLiabilities, overheads);
    post(Depreciation, AccumulatedDepreciation, depreciation);

    using enum SchemeKind;
    settleAsset(Receivables, m_sales * m_now.receivableDays / 365 + misstatedIn(FictitiousSales));
    settleAsset(Inventory, costOfSales * m_now.inventoryDays / 365 + misstatedIn(InflatedInventory));
    settleAsset(OtherCurrentAssets, m_sales * m_random.uniform(0.015, 0.025));
    settleLiability(Payables, costOfSales * m_now.payableDays / 365 - misstatedIn(UnrecordedLiabilities));
    settleLiability(AccruedLiabilities, overheads * m_random.uniform(0.12, 0.18));
}

void SimulatedCompany::invest()
{
    const double plant = m_ledger.figure("ppe_net") - misstatedIn(SchemeKind::CapitalisedExpenses);
    const double upkeep = m_ledger.balance(Depreciation);
    post(Plant, Cash, std::max(0.3 * upkeep, std::lerp(upkeep, m_sales * m_now.plantToRevenue - plant, 0.6)));
    settleAsset(OtherLongTermAssets, m_sales * m_random.uniform(0.035, 0.045));
    if (m_random.chance(0.04)) { // an acquisition at the year end, whose sales follow next year
        const double bought = m_sales * m_random.uniform(0.1, 0.3);
        post(Goodwill, Cash, 0.5 * bought);
        post(Receivables, Cash, bought * m_now.receivableDays / 365);
        m_sales += bought;
    } else if (m_now.operatingMargin < 0.01) {
        post(Impairment, Goodwill, 0.4 * m_ledger.balance(Goodwill));
    }
}

void SimulatedCompany::misstate()
{
    const double margin = m_ledger.figure("pretax_income") / m_sales;
    const double fall = std::exchange(m_lastMargin, margin) - margin;
    m_schemeYearsLeft = std::max(0, m_schemeYearsLeft - 1);
    const bool isClean = std::ranges::all_of(m_misstated, [](double amount) { return amount == 0; });
    if (m_schemeYearsLeft == 0 && isClean) {
        const double pressure =
            std::clamp(15 * fall + 5 * (0.05 - margin), -1.0, 1.2) + 1.5 * (m_debtShare - 0.3);
        const double opportunity =
            0.5 * m_facts.ceoIsChair - 0.4 * m_facts.hasLargeAuditor - 1.5 * (m_facts.independentShare - 0.5);
        if (m_random.chance(m_market.schemeRate * std::exp(pressure + opportunity))) {
            m_scheme = m_market.schemes[m_random.below(int(m_market.schemes.size()))];
            m_schemeYearsLeft = 2 + m_random.below(2);
        }
    }

    const Scheme& scheme = schemes()[int(m_scheme)];
    double& misstated = m_misstated[int(m_scheme)];
    if (m_schemeYearsLeft > 0) {
        // No scheme takes more than a share of the account that hides it.
        const double room = m_scheme == SchemeKind::UnrecordedLiabilities ? 0.35 : 0.6;
        const double amount = inThousands(
            std::min(m_sales * m_random.uniform(0.015, 0.055), room * m_ledger.balance(scheme.debit)));
        post(scheme.debit, scheme.credit, amount);
        misstated += amount;
    } else if (misstated > 0 && m_market.areSchemesFound) {
        const double held =
            m_scheme == SchemeKind::CapitalisedExpenses ? m_ledger.figure("ppe_net") : misstated;
        post(Impairment, scheme.debit, std::min(std::exchange(misstated, 0), held));
    }
}

void SimulatedCompany::finance()
{
    const double tax =
        taxRate * m_random.uniform(0.85, 1.15) * std::max(0.0, m_ledger.figure("pretax_income"));
    post(IncomeTax, TaxPayable, tax);
    settleLiability(TaxPayable, 0.25 * tax);
    const double profit = m_ledger.figure("net_income");
    post(Dividends, Cash, m_payout * std::max(0.0, profit));

    const double assets = m_ledger.figure("total_assets") - m_ledger.balance(Cash);
    settleLiability(LongTermDebt, std::lerp(m_ledger.balance(LongTermDebt), m_debtShare * assets, 0.4));
    const double spare = m_ledger.balance(Cash) - m_sales * m_random.uniform(0.03, 0.09);
    if (spare >= 0) {
        post(ShortTermDebt, Cash, std::min(spare, m_ledger.balance(ShortTermDebt)));
        post(Dividends, Cash, profit > 0 ? 0.5 * std::max(0.0, m_ledger.balance(Cash) - 0.2 * m_sales) : 0);
    } else if (m_facts.marketValue > -spare && m_random.chance(profit > 0 ? 0.35 : 0.15)) {
        post(Cash, ShareCapital, -spare);
        m_facts.shares = inThousands(m_facts.shares * (1 - spare / m_facts.marketValue));
    } else {
        post(Cash, LongTermDebt, -0.4 * spare);
        post(Cash, ShortTermDebt, -0.6 * spare);
    }
}

void SimulatedCompany::judge()
{
    const double assets = m_ledger.figure("total_assets");
    const double equity = m_ledger.figure("equity");
    const double profit = m_ledger.figure("net_income");
    m_mood = 0.6 * m_mood + m_random.normal(0, 0.22);
    m_facts.marketValue = inThousands(std::max(0.03 * assets, 0.9 * equity + 7 * profit) * std::exp(m_mood));
    const double logOdds = -3.2 - 4.5 * equity / assets - 11 * profit / assets - 0.8 * m_mood;
    m_hasFailed = m_random.chance(std::min(0.6, 1 / (1 + std::exp(-logOdds))));
}

} // namespace tickmark
