#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

struct Tag
{
    QByteArray name;
    int value = 0;
    QByteArray period = "2024-12-31"; ///< A day, or two with a slash between.
    QByteArray member;
};

/// An XBRL instance with a context for each fact.
QByteArray instanceOf(const std::vector<Tag>& tags)
{
    QByteArray text = "<xbrl xmlns:c='c'><unit id='u'><measure>iso4217:GBP</measure></unit>";
    for (int number = 0; const Tag& tag : tags) {
        const QByteArray id = 'c' + QByteArray::number(++number);
        const QByteArrayList days = tag.period.split('/');
        const QByteArray segment = tag.member.isEmpty()
                                       ? QByteArray()
                                       : "<segment><explicitMember dimension='c:Axis'>c:" + tag.member +
                                             "</explicitMember></segment>";
        const QByteArray period =
            days.size() == 1 ? "<instant>" + days[0] + "</instant>"
                             : "<startDate>" + days[0] + "</startDate><endDate>" + days[1] + "</endDate>";
        text += "<context id='" + id + "'><entity><identifier>7</identifier>" + segment +
                "</entity><period>" + period + "</period></context>";
        text += "<c:" + tag.name + " contextRef='" + id + "' unitRef='u'>" + QByteArray::number(tag.value) +
                "</c:" + tag.name + '>';
    }
    return text + "</xbrl>";
}

} // namespace

class TestFacts : public QObject
{
    Q_OBJECT

private slots:
    void aBritishBalanceSheetAloneIsReadWithItsDimensions()
    {
        const Dataset data = importAll(
            {instanceOf({{"FixedAssets", 700},
                         {"CurrentAssets", 300},
                         {"PrepaymentsAccruedIncomeNotExpressedWithinCurrentAssetSubtotal", 40},
                         {"Debtors", 200},
                         {"TradeDebtorsTradeReceivables", 120, "2024-12-31", "CurrentFinancialInstruments"},
                         {"Creditors", 250, "2024-12-31", "WithinOneYear"},
                         {"Creditors", 400, "2024-12-31", "AfterOneYear"},
                         {"Equity", 380, "2024-12-31", "RetainedEarningsAccumulatedLosses"},
                         {"Equity", 390}})});
        VERIFY_FIGURES(data, "total_assets=1040 receivables=120 current_liabilities=250 "
                             "total_liabilities=650 retained_earnings=380 total_equity=390");
    }

    void theMinoritysShareIsDeductedAndDebtIsCountedOnce()
    {
        const QByteArray year = "2024-01-01/2024-12-31";
        const Dataset data =
            importAll({instanceOf({{"ProfitLoss", 90, year},
                                   {"NetIncomeLossAttributableToNoncontrollingInterest", 7, year},
                                   {"Assets", 900},
                                   {"ShortTermBorrowings", 50},
                                   {"CommercialPaper", 20},
                                   {"LongTermDebtCurrent", 11}})});
        VERIFY_FIGURES(data, "net_income=83 short_term_debt=61");
    }

    void aQuarterlyReportsOpeningBalanceSheetIsLastYears()
    {
        const Dataset data = importAll({instanceOf({{"Revenues", 30, "2024-04-01/2024-06-30"},
                                                    {"Revenues", 85, "2023-10-01/2024-06-30"},
                                                    {"Assets", 500, "2024-06-30"},
                                                    {"Assets", 450, "2023-09-30"}})});
        VERIFY_FIGURES(data, "year=2023 total_assets=450 revenue=-");
        VERIFY_FIGURES(*data.partYears(), "year=2023,2024,2024 revenue=-,30,85 total_assets=450,500,500");
    }
};

QTEST_MAIN(TestFacts)
#include "TestFacts.moc"
