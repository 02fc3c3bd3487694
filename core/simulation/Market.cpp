#include "core/simulation/Market.h"

#include "core/simulation/SimulatedCompany.h"
#include "core/statements/LineItems.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr IndustryProfile industries[] = {
    {"Machinery", "Machines", 0.32, 0.09, 62, 85, 52, 0.30, 0.11, 0.03, 0.05},
    {"Retail", "Stores", 0.28, 0.06, 14, 62, 44, 0.18, 0.12, 0.03, 0.02},
    {"Electronics", "Devices", 0.48, 0.11, 66, 78, 58, 0.20, 0.20, 0.07, 0.05},
    {"Food", "Foods", 0.27, 0.08, 32, 48, 40, 0.28, 0.10, 0.02, 0.015},
    {"Chemicals", "Chemicals", 0.30, 0.11, 52, 70, 48, 0.60, 0.09, 0.03, 0.06},
    {"Medical supplies", "Medical", 0.58, 0.13, 70, 120, 60, 0.26, 0.13, 0.06, 0.02},
};
constexpr int industryCount = int(std::size(industries));

/// Unique, and marked as invented wherever it is printed.
QString companyName(int company)
{
    static const QStringList starts{"Alder", "Birch", "Cedar", "Elm", "Fern",  "Hazel",
                                    "Ivy",   "Larch", "Maple", "Oak", "Rowan", "Willow"};
    static const QStringList ends{"bridge", "brook", "cliff", "dale", "field",
                                  "gate",   "hill",  "mere",  "wood"};
    const int number = company / industryCount;
    const int names = int(starts.size() * ends.size());
    const QString series = number < names ? QString() : QString(" %1").arg(number / names + 1);
    return QString("%1%2 %3%4 (simulated)")
        .arg(starts[number % starts.size()], ends[number % names / starts.size()],
             industries[company % industryCount].trade, series);
}

using Reader = std::function<double(const SimulatedCompany&)>;

struct Output
{
    Column column;
    Reader read;
};

std::vector<Output> outputs()
{
    std::vector<Output> all;
    all.push_back({{ColumnKind::Label, "fraud", {}, {"clean", "fraud"}}, &SimulatedCompany::isMisstated});
    all.push_back({{ColumnKind::Label, "failure", {}, {"survived", "failed"}}, &SimulatedCompany::hasFailed});
    all.push_back(
        {{ColumnKind::Currency, "currency", {}, {"USD"}}, [](const SimulatedCompany&) { return 0.0; }});
    const QStringList unprinted{"administrative_expense",
                                "depreciation",
                                "continuing_income",
                                "ebit",
                                "ebitda",
                                "total_operating_costs",
                                "share_buybacks",
                                "assets_less_current_liabilities"};
    for (int item = 0; item < std::ssize(lineItems()); ++item) {
        if (Ledger::keeps(item) && !unprinted.contains(lineItems()[item].id))
            all.push_back({{ColumnKind::Item, lineItems()[item].id}, [item](const SimulatedCompany& company) {
                               return company.ledger().figures()[item];
                           }});
    }
    // No account holds these, and a line that is left out of a section would be unknown.
    for (const char* id : {"short_term_investments", "other_receivables", "prepayments",
                           "long_term_investments", "intangibles"})
        all.push_back({{ColumnKind::Item, id}, [](const SimulatedCompany&) { return 0.0; }});
    const auto addFact = [&](const char* id, auto member) {
        all.push_back({{ColumnKind::Item, id}, [member](const SimulatedCompany& company) {
                           return double(company.facts().*member);
                       }});
    };
    addFact("market_value", &MarketFacts::marketValue);
    addFact("shares_outstanding", &MarketFacts::shares);
    addFact("board_size", &MarketFacts::boardSize);
    addFact("largest_holder_share", &MarketFacts::largestHolderShare);
    addFact("institutional_share", &MarketFacts::institutionalShare);
    addFact("independent_director_share", &MarketFacts::independentShare);
    addFact("ceo_is_chair", &MarketFacts::ceoIsChair);
    addFact("big_four_auditor", &MarketFacts::hasLargeAuditor);
    return all;
}

/// By industry, then year: a shock of the whole economy plus one of the industry's own.
std::vector<std::vector<double>> drawShocks(int years, Random random)
{
    std::vector<std::vector<double>> shocks(industryCount);
    for (int year = 0; year < years; ++year) {
        const double economy = random.normal();
        for (int industry = 0; industry < industryCount; ++industry)
            shocks[industry].push_back(industries[industry].volatility *
                                       (0.6 * economy + 0.8 * random.normal()));
    }
    return shocks;
}

Result<void> checkSettings(const MarketSettings& settings)
{
    if (settings.schemes.empty())
        return Error{.problem = tr("The market has no scheme to book."),
                     .remedy = tr("Choose at least one.")};
    if (settings.companies >= 1 && settings.years >= 1 && settings.years <= MarketSettings::yearLimit &&
        qint64(settings.companies) * settings.years <= MarketSettings::companyYearLimit)
        return {};
    return Error{.problem = tr("A market of %1 companies over %2 years cannot be simulated.")
                                .arg(settings.companies)
                                .arg(settings.years),
                 .remedy = tr("Ask for 1 to %1 years, and for 1 to %2 company-years in all.")
                               .arg(MarketSettings::yearLimit)
                               .arg(formatNumber(MarketSettings::companyYearLimit))};
}

} // namespace

Result<Source> simulateMarket(const MarketSettings& settings, Progress progress,
                              std::vector<Booking>* bookings)
{
    TRY(checkSettings(settings));
    const Random random(settings.seed);
    const auto shocks = drawShocks(settings.years, random.stream(0));
    std::vector<Output> columns = outputs();
    for (Output& output : columns)
        output.column.values.resize(std::size_t(settings.companies) * settings.years);

    // Each company fills its own stretch of the columns. The years after a failure are closed up below.
    std::vector<int> lifetimes(settings.companies);
    std::vector<std::vector<Booking>> booked(settings.companies);
    parallelBlocks(settings.companies, 64, [&](int begin, int end) {
        for (int index = begin; index < end && !progress.isCancelled(); ++index) {
            SimulatedCompany company(industries[index % industryCount], settings, random.stream(index + 1));
            int& year = lifetimes[index];
            do {
                company.runYear(shocks[index % industryCount][year]);
                for (Output& output : columns)
                    output.column.values[index * settings.years + year] = output.read(company);
                if (company.isMisstated())
                    booked[index].push_back({year, company.scheme(), company.misstatedIn(company.scheme())});
            } while (++year < settings.years && !company.hasFailed());
        }
        progress.advance(double(end - begin) / settings.companies);
    });
    TRY(progress.check());

    Source source{.name = tr("Simulated market"), .kind = SourceKind::Simulated};
    Column industry{ColumnKind::Industry, "industry"};
    for (const IndustryProfile& profile : industries)
        industry.levels << profile.name;
    const int firstYear = settings.lastYear - settings.years + 1;
    for (int index = 0; index < settings.companies; ++index) {
        source.companies << companyName(index);
        for (const Booking& booking : booked[index]) {
            if (bookings)
                bookings->push_back({int(source.rows.size()) + booking.row, booking.scheme, booking.amount});
        }
        for (int year = firstYear; year < firstYear + lifetimes[index]; ++year) {
            source.rows.push_back({index, year, QDate(year, 12, 31), 12});
            industry.values.push_back(index % industryCount);
        }
    }
    source.columns.push_back({std::move(industry)});
    for (Output& output : columns) {
        std::vector<double>& values = output.column.values;
        for (std::size_t at = 0; const CompanyPeriod& row : source.rows)
            values[at++] = values[row.company * settings.years + row.year - firstYear];
        values.resize(source.rows.size());
        source.columns.push_back({std::move(output.column)});
    }
    return source;
}

} // namespace tickmark
