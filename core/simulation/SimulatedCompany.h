#pragma once

#include "core/simulation/Market.h"
#include "core/simulation/Schemes.h"
#include "core/support/Random.h"

#include <array>
#include <optional>

namespace tickmark {

/// What is usual in a simulated industry. Each company varies around it.
struct IndustryProfile
{
    const char* name;
    const char* trade; ///< The last word of its companies' names.
    double grossMargin;
    double operatingMargin;
    double receivableDays;
    double inventoryDays;
    double payableDays;
    double plantToRevenue;
    double depreciationRate;
    double growth;
    double volatility; ///< Of the yearly shock that its companies share.
};

/// What the statements do not hold.
struct MarketFacts
{
    double marketValue = 0;
    double shares = 0;
    double boardSize = 0;
    double largestHolderShare = 0;
    double institutionalShare = 0;
    double independentShare = 0;
    bool ceoIsChair = false;
    bool hasLargeAuditor = false;
};

/// A company that trades year by year and keeps its books by double entry, in whole thousands.
class SimulatedCompany
{
public:
    SimulatedCompany(const IndustryProfile& industry, const MarketSettings& market, Random random);

    /// Books another year. `shock` is the growth that the whole industry shares.
    void runYear(double shock);

    [[nodiscard]] const Ledger& ledger() const { return m_ledger; }
    [[nodiscard]] const MarketFacts& facts() const { return m_facts; }
    [[nodiscard]] SchemeKind scheme() const { return m_scheme; }
    [[nodiscard]] double misstatedIn(SchemeKind kind) const { return m_misstated[int(kind)]; }
    /// Whether a scheme was booked in the latest year.
    [[nodiscard]] bool isMisstated() const { return m_schemeYearsLeft > 0; }
    /// Whether the latest year was its last.
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

private:
    void post(Account debit, Account credit, double amount);
    /// Moves an asset's or a liability's true balance to `target`, against cash.
    void settleAsset(Account account, double target);
    void settleLiability(Account account, double target);

    void drift(double shock);
    void trade();
    void invest();
    void misstate();
    void finance();
    void judge();

    IndustryProfile m_usual; ///< This company's own long-run levels.
    IndustryProfile m_now;
    MarketSettings m_market;
    Random m_random;
    Ledger m_ledger;
    MarketFacts m_facts;
    double m_sales = 0; ///< True sales.
    double m_debtShare = 0;
    double m_payout = 0;
    double m_mood = 0; ///< Investors' lasting error about its worth.
    double m_lastMargin = 0;
    bool m_hasFailed = false;

    SchemeKind m_scheme = SchemeKind::FictitiousSales;
    int m_schemeYearsLeft = 0;
    std::array<double, simulatedSchemeCount>
        m_misstated{}; ///< What each scheme has left in the balance sheet.
};

} // namespace tickmark
