#include "core/classroom/ClassKit.h"

#include "core/indicators/ModelInputs.h"
#include "core/report/Arrangement.h"
#include "core/support/Random.h"
#include "core/support/Text.h"

#include <QRandomGenerator>

#include <algorithm>
#include <set>

namespace tickmark {
namespace {

struct Advice
{
    QString signal;
    QString assertion;
    QString procedure;
};

Advice adviceOn(SchemeKind kind)
{
    const std::array<Advice, simulatedSchemeCount> advice{
        {{tr("Receivables grow faster than sales."), tr("Occurrence of revenue"),
          tr("Confirm balances, and trace receipts after the year end.")},
         {tr("Fixed assets and margins rise together."), tr("Valuation of fixed assets"),
          tr("Vouch the year's additions to invoices.")},
         {tr("Inventory days and gross margin both rise."), tr("Existence of inventory"),
          tr("Attend the count, and test the costing.")},
         {tr("Payable days fall while margins rise."), tr("Completeness of liabilities"),
          tr("Search payments after the year end for unrecorded bills.")}}};
    return advice[int(kind)];
}

/// The largest booking of each scheme for its company's size, and as many honest companies in the same years.
std::vector<int> caseRows(const Panel& panel, std::vector<Booking> bookings, quint64 seed)
{
    const std::vector<double>& revenue = panel.item("revenue")->values;
    std::set<int> taken;
    for (const Booking& booking : bookings)
        taken.insert(panel.row(booking.row).company);
    std::erase_if(bookings, [&](const Booking& booking) { return panel.priorRow(booking.row) < 0; });
    std::ranges::stable_sort(bookings, std::greater(),
                             [&](const Booking& each) { return each.amount / revenue[each.row]; });

    Random random(seed);
    std::vector<int> honest(panel.companies().size());
    std::iota(honest.begin(), honest.end(), 0);
    random.shuffle(honest);
    std::vector<int> rows;
    std::set<SchemeKind> shown;
    for (const Booking& booking : bookings) {
        if (!shown.insert(booking.scheme).second)
            continue;
        rows.push_back(booking.row);
        for (const int company : honest) {
            if (const int row = panel.findRow(company, panel.row(booking.row).year);
                row >= 0 && taken.insert(company).second) {
                rows.push_back(row);
                break;
            }
        }
    }
    random.shuffle(rows);
    return rows;
}

Document handoutFor(const Panel& panel, const std::vector<int>& cases)
{
    Document document{.title = tr("Exercise: which accounts would you question?"),
                      .subtitle =
                          tr("%1 invented companies").arg(formatNumber(double(panel.companies().size()))),
                      .stamp = tr("Simulated data")};
    addSection(
        document, {tr("Your task")},
        {Paragraph{tr("Open the students' project in Tickmark. Some of the companies below booked entries "
                      "that misstate the year shown, and the others are honest. For each, read the Overview, "
                      "Ratios and Scores on the Company page.")},
         Paragraph{
             tr("Write down one risk, with its amount and the assertion at stake, and one procedure that "
                "would settle it. A flag is a reason to look: honest companies raise them too.")}});
    Table table{.header = {tr("Company and year"), tr("The risk that you see, with its amount"),
                           tr("The procedure that you would perform")},
                .textColumns = 3};
    for (const int row : cases)
        table.rows.push_back(
            {{QString("%1\n%2\n\n ").arg(panel.companyOf(row), QString::number(panel.row(row).year))},
             {},
             {}});
    addSection(document, {tr("The cases")}, {table});
    return document;
}

Document keyFor(const Panel& panel, const std::vector<int>& cases, const std::vector<Booking>& bookings,
                const MarketSettings& settings)
{
    Document document{.title = tr("Answer key"),
                      .subtitle = tr("%1 companies, %2 years, seed %3")
                                      .arg(settings.companies)
                                      .arg(settings.years)
                                      .arg(settings.seed),
                      .stamp = tr("Simulated data")};
    const std::vector<double> scores = computeIndicators(panel, *Catalogue::builtIn(), {"beneish_m"}).front();
    Blocks answers;
    for (const int row : cases) {
        const QString score = tr("Its Beneish M-score is %1.").arg(formatNumber(scores[row], 2));
        answers.push_back(
            Heading{tr("%1, %2").arg(panel.companyOf(row), QString::number(panel.row(row).year)), 2});
        const auto booking = std::ranges::find(bookings, row, &Booking::row);
        if (booking == bookings.end()) {
            answers.push_back(Paragraph{tr("Honest in every year. %1").arg(score)});
            continue;
        }
        const Advice advice = adviceOn(booking->scheme);
        answers.push_back(
            Paragraph{tr("Misstated: %1, $%2 in all by that year. %3 The usual sign: %4 At stake: %5. %6")
                          .arg(schemes()[int(booking->scheme)].name.toLower(), formatNumber(booking->amount),
                               score, advice.signal, advice.assertion.toLower(), advice.procedure)});
    }
    addSection(document, {tr("The cases")}, answers);

    constexpr size_t mostListed = 600;
    Table table{.header = {tr("Company"), tr("Scheme"), tr("Year"), tr("Misstated so far, $")},
                .textColumns = 2};
    for (const Booking& booking : std::span(bookings).first(std::min(mostListed, bookings.size())))
        table.rows.push_back({{panel.companyOf(booking.row)},
                              {schemes()[int(booking.scheme)].name},
                              {QString::number(panel.row(booking.row).year)},
                              {formatNumber(booking.amount)}});
    addSection(
        document, {tr("Every year in which a scheme was booked")},
        {Paragraph{
             tr("A scheme was booked in %1 of the %2 company-years, and %3 are listed. The teacher's project "
                "labels them all. No scheme is found out, so its amount stays in the later balance sheets.")
                 .arg(formatNumber(double(bookings.size())), formatNumber(panel.rowCount()),
                      formatNumber(double(table.rows.size())))},
         table});
    return document;
}

} // namespace

Source withoutAnswers(const Dataset& data)
{
    const Panel& panel = data.panel();
    Source source{.name = data.isSimulated() ? tr("Simulated market") : tr("Hidden source"),
                  .kind = data.isSimulated() ? SourceKind::Simulated : SourceKind::File,
                  .companies = panel.companies(),
                  .rows = panel.rows()};
    source.isScaleConfirmed = std::ranges::all_of(panel.rows(), &CompanyPeriod::isScaleConfirmed);
    for (const ColumnKind kind :
         {ColumnKind::Industry, ColumnKind::Currency, ColumnKind::Item, ColumnKind::Indicator}) {
        for (const Column* column : panel.columns(kind))
            source.columns.push_back({*column});
    }
    return source;
}

Source withoutNames(const Dataset& data)
{
    Source source = withoutAnswers(data);
    for (int number = 1; QString & name : source.companies)
        name = tr("Company %1").arg(number++);
    return source;
}

quint64 secretSeed()
{
    return quint64(QRandomGenerator::system()->bounded(MarketSettings::seedLimit));
}

Result<ClassKit> makeClassKit(MarketSettings settings, Progress progress)
{
    settings.areSchemesFound =
        false; // a write-off would tell the students the company, the year and the amount
    std::vector<Booking> bookings;
    TRY_ASSIGN(Source market, simulateMarket(settings, progress, &bookings));
    const Dataset data({std::make_shared<Source>(market)});
    const std::vector<int> cases = caseRows(data.panel(), bookings, settings.seed);
    if (cases.empty())
        return Error{.problem = tr("No company in this market misstates a year after its first."),
                     .remedy = tr("Ask for more companies, more years or a higher rate.")};
    return ClassKit{std::move(market), withoutAnswers(data), handoutFor(data.panel(), cases),
                    keyFor(data.panel(), cases, bookings, settings)};
}

} // namespace tickmark
