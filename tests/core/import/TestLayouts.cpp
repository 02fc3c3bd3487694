#include "core/import/Summary.h"
#include "core/statements/Books.h"
#include "core/statements/TieOut.h"
#include "core/support/Random.h"
#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::importing;
using namespace tickmark::testing;

namespace {

const QByteArray britishAccounts = R"csv(Fenwick Looms Ltd
Profit and loss account for the year ended 30 June 2024
,Notes,2024,2023,Change
,,£'000,£'000,%
Turnover,1,"9,400","8,000",17.5%
Cost of sales,,"(6,100)","(5,000)",22.0%
Gross profit,,"3,300","3,000",10.0%
Administrative expenses,2,"(2,300)","(2,100)",9.5%
Flood damage,3,-,(100),
Operating profit,,"1,000",800,25.0%
Interest payable,,-,(50),
Profit before tax,,"1,000",750,33.3%
Taxation,4,(250),(150),66.7%
Profit for the year,,750,600,25.0%

Balance sheet as at 30 June 2024
,Notes,2024,2023
Fixed assets
Tangible assets,5,"4,000","3,800"
Current assets
Stocks,6,700,650
Debtors,7,"1,200",900
Cash at bank,,300,250
,,"2,200","1,800"
Creditors: amounts falling due within one year,8,"(1,100)","(1,000)"
Net current assets,,"1,100",800
Total assets less current liabilities,,"5,100","4,600"
Creditors: amounts falling due after more than one year,9,"(2,000)","(2,250)"
Net assets,,"3,100","2,350"
)csv";

/// How someone might write a statement.
struct Habit
{
    explicit Habit(Random& random)
        : separator(",;\t"[random.below(3)]), hasDecimalComma(separator != ',' && random.chance(0.5)),
          grouping(QStringList{"", " ", "'", hasDecimalComma ? "." : ","}[random.below(4)]),
          negative(QStringList{"-%1", "(%1)", "%1-", "−%1"}[random.below(4)]),
          currency(QStringList{"", "$", "€ "}[random.below(3)]),
          period(QStringList{"%1", "FY%1", "31/12/%1", "Dec 31, %1", "%1-12-31", "Year ended 31 December %1",
                             "%1年12月31日"}[random.below(7)]),
          lineEnd(QStringList{"\n", "\r\n", "\r"}[random.below(3)]), isUpperCase(random.chance(0.3))
    {
    }

    [[nodiscard]] QString number(double value) const
    {
        QString text = QLocale(QLocale::English).toString(std::abs(value), 'f', 1);
        text = currency +
               text.replace(',', '_').replace('.', hasDecimalComma ? ',' : '.').replace('_', grouping);
        return value < 0 ? negative.arg(text) : text;
    }

    [[nodiscard]] QByteArray file(const QList<QStringList>& rows) const
    {
        QStringList lines;
        for (QStringList cells : rows) {
            for (QString& cell : cells)
                cell = cell.contains(separator) ? '"' + cell + '"' : cell;
            lines << cells.join(separator);
        }
        return (isUpperCase ? lines.join(lineEnd).toUpper() : lines.join(lineEnd)).toUtf8();
    }

    char separator;
    bool hasDecimalComma;
    QString grouping;
    QString negative;
    QString currency;
    QString period;
    QString lineEnd;
    bool isUpperCase;
};

/// A header of periods over captioned lines, laid out as it is, with periods down, or in long form.
QList<QStringList> rearranged(const QList<QStringList>& rows, int layout)
{
    if (layout == 0)
        return rows;
    QList<QStringList> result;
    if (layout == 2)
        result << QStringList{"Period", "Item", "Value"};
    for (qsizetype column = layout == 2; column < rows.front().size(); ++column) {
        if (layout == 1)
            result << QStringList{column == 0 ? "Period" : rows.front()[column]};
        for (const QStringList& row : rows.mid(1)) {
            if (layout == 1)
                result.back() << row[column];
            else
                result << QStringList{rows.front()[column], row.front(), row[column]};
        }
    }
    return result;
}

void addRow(const char* name, const QByteArray& file, const char* expected)
{
    QTest::newRow(name) << file << expected;
}

void addStatementRows()
{
    addRow("stacked statements, newest first, with notes, changes and costs in brackets", britishAccounts,
           "company=Fenwick_Looms_Ltd,Fenwick_Looms_Ltd year=2023,2024 revenue=8000000,9400000 "
           "cost_of_sales=5000000,6100000 interest_expense=50000,0 income_tax=150000,250000 "
           "current_assets=1800000,2200000 current_liabilities=1000000,1100000 total_assets=5600000,6200000 "
           "total_liabilities=3250000,3100000");
    addRow("a dash is nil and a blank is unknown", "Item,2022,2023,2024\nRevenue,5,6,7\nInventory,-,,3\n",
           "inventory=0,-,3");
    addRow("a unit in the title leaves figures per share alone",
           "\"(In millions, except per share amounts)\"\n,2024\nNet sales,12.5\nBasic earnings per "
           "share,1.25\n",
           "revenue=12500000 eps=1.25");
    addRow("a unit in each caption", "项目,2024-12-31\n营业收入(万元),3\n资产总计(亿元),2\n",
           "revenue=30000 total_assets=200000000");
    addRow("crores", "Particulars (Rs. in crore),FY2024\nRevenue from operations,\"1,20,000\"\n",
           "revenue=1200000000000");
    addRow("quarters and trailing months among years",
           "Item,TTM,Q1 2025,FY2024,Q4 2024,FY2023\nRevenue,130,35,120,32,100\n",
           "year=2023,2024 revenue=100,120");
    addRow("a header two rows deep",
           ",Three months ended,,Twelve months ended,\n,31 Dec 2024,31 Dec 2023,31 Dec 2024,31 Dec 2023\n"
           "Revenue,30,25,120,100\n",
           "year=2023,2024 revenue=100,120");
    addRow("an opening balance",
           "Balance sheet\n,31 December 2024,31 December 2023,1 January 2023\nTotal assets,9,8,7\n",
           "year=2023,2024 total_assets=8,9");
    addRow("group beside company", ",Group,,Company,\n,2024,2023,2024,2023\nTotal assets,90,80,50,40\n",
           "total_assets=80,90");
    addRow("a budget beside the actual", ",2024 Actual,2024 Budget,2023 Actual\nRevenue,9,11,8\n",
           "revenue=8,9");
    addRow("a year that ends in the first week of January", ",1/3/2021,12/29/2019\nRevenue,9,8\n",
           "year=2019,2020 revenue=8,9");
    addRow("inventories on a cash flow statement are a change",
           "Statement of cash flows\n,2024\nNet income,50\nInventories,(20)\nNet cash from operating "
           "activities,30\n",
           "inventory=- operating_cash_flow=30");
    addRow("a total is not found inside a longer caption", "项目,2024-12-31\n流动资产合计,40\n存货,10\n",
           "current_assets=40 total_assets=-");
    addRow("a caption means what its section says",
           "Balance sheet\n,2024\nCurrent liabilities\nBorrowings,10\nTrade payables,5\nTotal current "
           "liabilities,15\n"
           "Non-current liabilities\nBorrowings,70\nDeferred revenue,3\nTotal non-current liabilities,73\n",
           "short_term_debt=10 long_term_debt=70 total_liabilities=88 deferred_revenue=0");
    addRow("no inventory, in a section that adds up, and negative equity",
           ",2024\nCash,30\nTrade receivables,20\nTotal current assets,50\nTotal assets,80\nTotal "
           "liabilities,95\n"
           "Total equity,(15)\n",
           "inventory=0 equity=-15");
    addRow("a bank has no current assets",
           "Balance sheet\n,2024\nCash and due from banks,30\nLoans,900\nTotal assets,930\nDeposits,850\n"
           "Total liabilities,850\n",
           "total_assets=930 current_assets=- inventory=- total_equity=80");
    addRow("the parent's share of net income",
           "Income statement\n,2024\nRevenue,500\nProfit for the year,60\nAttributable to:\nOwners of the "
           "parent,55\n"
           "Non-controlling interests,5\n",
           "net_income=55 minority_income=5");
    addRow("two sides of a balance sheet",
           "资产负债表\n2024年12月31日\n资产,期末余额,年初余额,负债和所有者权益,期末余额,年初余额\n"
           "货币资金,5,4,短期借款,3,2\n资产总计,50,40,负债合计,30,20\n",
           "year=2023,2024 cash=4,5 total_liabilities=20,30");
    addRow("a pasted range", "\t2023\t2024\r\nSales\t$1,000.50 \t$1,200.00 \r\n", "revenue=1000.5,1200");
    addRow("a date of export under the title",
           "Balance sheet at 30 June 2024\nExported 2025-01-02\n,This year,Last year\nCash,2,1\n",
           "year=2023,2024 cash=1,2");
    addRow("percentages settle the number format", ";2024;2023;Change\nRevenue;9,400;8,000;17.5%\n",
           "revenue=8000,9400");
    addRow("a small effect of exchange rates is no rate",
           "现金流量表\n,2024\n汇率变动对现金及现金等价物的影响,0.5\n", "exchange_effect=0.5");
    addRow("one column, whose period is in the title",
           "Profit and Loss\nJanuary - December 2024\n,Total\nSales,120\nCatering,30\nTotal "
           "income,150\nCost of goods "
           "sold,40\nGross profit,110\nTotal expenses,84\n"
           "Net operating income,26\n",
           "year=2024 revenue=150 operating_expenses=84 total_operating_costs=-");
    addRow("an inner and an outer column with no heading",
           "Balance sheet at 30 June 2024\nCash,5\nStock,4\nTotal current assets,,9\n",
           "year=2024 cash=5 current_assets=9");
    addRow("quarters and their total", ",Q1 2024,Q2 2024,Q3 2024,Q4 2024,Total\nRevenue,1,2,3,4,10\n",
           "year=2024 revenue=10");
    addRow("signs and brackets in cells of their own",
           ",2024,,,2023\nRevenue,$,9,,$,8\nNet income,$,(2,),$,1\n", "revenue=8,9 net_income=1,-2");
    addRow("a ledger's credits",
           ",2024\nSales,-12\nCost of sales,7\nGross profit,-5\nTotal assets,9\nTotal liabilities,-6\nTotal "
           "equity,-3\n",
           "revenue=12 cost_of_sales=7 gross_profit=5 total_liabilities=6 total_equity=3");
    addRow("debits and credits, each against its item's usual side",
           ",2023,2024\nSales,12 CR,14 Cr\nCost of sales,7 DR,8dr.\nNet income,2 CR,3 DR\nCash,5 DR,1 CR\n"
           "Trade payables,4 CR,6 CR\nRetained earnings,9,2 DR\n",
           "revenue=12,14 cost_of_sales=7,8 net_income=2,-3 cash=5,-1 payables=4,6 retained_earnings=9,-2");
    addRow("captions to the right",
           "Acme Ltd\nIn thousands\n2024,2023,\n7,6,Revenue\n2020,2019,Total assets\n",
           "company=Acme_Ltd,Acme_Ltd revenue=6000,7000 total_assets=2019000,2020000");
    addRow("captions between the years", "2023,,Note,2024\n6,Turnover,1,7\n60,Total assets,,70\n",
           "year=2023,2024 revenue=6,7 total_assets=60,70");
    addRow("a date in the corner, over account numbers",
           "31 March 2024,,2024,2023\n4000,Sales,7,6\n5000,Cost of sales,3,2\n",
           "year=2023,2024 revenue=6,7");
    addRow("day numbers as headings, over amounts that look like them",
           ",Audited,Audited\nItem,45382,45016\nRevenue,45291,44926\nTotal assets,9,8\n",
           "year=2023,2024 revenue=44926,45291");
    addRow("a total with no caption is no day number",
           "Balance sheet at 30 June 2024\nCash,45000\nStock,291\n,45291\nTotal assets,50000\n",
           "year=2024 cash=45000 total_assets=50000");
    addRow("nor are amounts a year apart",
           ",,2023,2024\n,Revenue,5,6\n,Sundries,30000,30365\n,Net income,1,2\n",
           "year=2023,2024 net_income=1,2");
    addRow("a second header, with notes and the years in another order",
           ",Note,2024,2023\nRevenue,1,6,5\nBalance sheet\n,Note,2023,2024\nTotal assets,2,8,9\n",
           "revenue=5,6 total_assets=8,9");
}

void addTableRows()
{
    addRow("spellings of one name, day numbers and wide digits",
           "Details,,Values\ncompany,date,revenue\n,,-\nCafé,45291,１２\nCAFE\u0301.,202412,5\n",
           "company=Café,Café year=2023,2024 revenue=12,5");
    addRow("a company written once for its years",
           "Company,Unit,Year,Sales,industry\nA,thousands,2023,1,Steel\n,,2024,2,\nB,millions,2023,3,\n,,"
           "2024,4,\n",
           "company=A,A,B,B revenue=1000,2000,3000000,4000000 industry=0,0,-,-");
    addRow("a row of dashes, and a total that adds up the years",
           "company,year,revenue\n,-,-\nTotal,2023,1\nTotal,2024,2\nTotal,4047,3\n",
           "company=Total,Total revenue=1,2");
    addRow("a pivot table",
           "Company,Year,Item,Value\nA,2023,Revenue,1\n,,Cash,2\n,2024,Revenue,3\nB,2024,Revenue,4\n,,Cash,"
           "5\n",
           "company=A,A,B revenue=1,3,4 cash=2,-,5");
    addRow("years in the headers",
           "Company,Revenue 2023,Revenue 2024,Total assets (EUR m) FY23,2024 "
           "ROA,ROA_2023\nA,1,2,3,0.2,0.1\nB,,4,,,\n",
           "company=A,A,B year=2023,2024,2024 revenue=1,2,4 total_assets=3000000,-,- ROA=0.1,0.2,-");
    addRow("years in Chinese headers", "证券代码,2023年营业收入(万元),2022年营业收入(万元)\n000001,5,4\n",
           "year=2022,2023 revenue=40000,50000");
    addRow("units and years that span in the headers",
           "Company,Sales th USD 2022/23,Sales th USD 2023/24\nA,5,4\n", "year=2023,2024 revenue=5000,4000");
    addRow("years in the headers, and no header over the companies", ",Sales 2023,Sales 2024\nA,1,2\nB,3,4\n",
           "company=A,A,B,B revenue=1,2,3,4");
    addRow("two indicators of one name and year", "Company,Sales 2023,ROA 2023,ROA_FY23\nA,9,1,2\n",
           "ROA=1 ROA_FY23=2");
    addRow("items over years", "Company,Revenue,,Total assets,\n,2023,2024,2023,2024\nA,1,2,3,4\nB,5,6,7,8\n",
           "company=A,A,B,B revenue=1,2,5,6 total_assets=3,4,7,8");
    addRow("years over items",
           "Peers\n,31 Dec 2023,,31 Dec 2024,\nCompany,Revenue,Total assets,Revenue,Total "
           "assets\nA,1,2,3,4\n",
           "year=2023,2024 revenue=1,3 total_assets=2,4");
    addRow("years in the headers of one labelled case",
           "Company,Revenue_2023,Revenue_2024,fraud\nA,1,2,1\nB,3,4,0\n",
           "company=A,B Revenue_2023=1,3 revenue=-,-");
    addRow("periods down", "Year,Revenue,Total assets\n2024,7,70\n2023,6,60\n",
           "revenue=6,7 total_assets=60,70");
    addRow("a row a company-year, under a title and over a footer",
           "Peers (USD thousands)\n\nCompany,Year,Sales,Total assets\nA,2024,1,2\nB,2024,3,4\nSource: "
           "reports\n",
           "company=A,B revenue=1000,3000");
    addRow("long form",
           "company,year,item,value\nA,2023,Revenue,5\nA,2024,Revenue,6\nB,2024,Total assets,9\n",
           "company=A,A,B revenue=5,6,- total_assets=-,-,9");
    addRow("companies down and years across", "Company,Item,2023,2024\nA,Revenue,1,2\nB,Revenue,3,4\n",
           "company=A,A,B,B revenue=1,2,3,4");
    addRow("Compustat's codes, whose own year is kept",
           "gvkey,datadate,fyear,at,sale,ni\n001004,20150531,2014,9,8,1\n",
           "company=001004 year=2014 total_assets=9");
    addRow("CSMAR's codes, with interim and parent rows",
           "Stkcd,Accper,Typrep,A001000000\n000002,2023-06-30,A,5\n000002,2023-12-31,A,6\n000002,2023-12-31,"
           "B,3\n",
           "company=000002 total_assets=6");
    addRow("GBK with a stock code",
           "\xd6\xa4\xc8\xaf\xb4\xfa\xc2\xeb,\xbb\xe1\xbc\xc6\xc4\xea\xb6\xc8,"
           "\xd3\xaa\xd2\xb5\xca\xd5\xc8\xeb,"
           "\xd7\xca\xb2\xfa\xd7\xdc\xbc\xc6,\xbe\xbb\xc0\xfb\xc8\xf3\n000659,2023,5,9,1\n",
           "company=000659 revenue=5 total_assets=9");
}

} // namespace

/// Statements and tables as people lay them out.
class TestLayouts : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void numbers_data()
    {
        QTest::addColumn<double>("expected");
        for (const auto& [text, value] :
             std::initializer_list<std::pair<const char*, double>>{{"(1,234)", -1234},
                                                                   {"1,234-", -1234},
                                                                   {"−5", -5},
                                                                   {"$ (7.50)", -7.5},
                                                                   {"(£12)", -12},
                                                                   {"12.5%", 0.125},
                                                                   {"1,23,45,678", 12345678},
                                                                   {"1'234.5", 1234.5},
                                                                   {"1 234", 1234},
                                                                   {"1.5亿", 1.5e8},
                                                                   {"1.2E+3", 1200},
                                                                   {"–", 0},
                                                                   {"$ -", 0},
                                                                   {"n/a", missing},
                                                                   {"12,34", missing},
                                                                   {"(5", -5},
                                                                   {"5)", missing},
                                                                   {"10k", missing},
                                                                   {"1e999", missing}})
            QTest::newRow(text) << value;
    }
    void numbers()
    {
        QTEST(readCell({QTest::currentDataTag()}, NumberFormat::DecimalPoint).value, "expected");
    }

    void periods_data()
    {
        QTest::addColumn<QString>("expected");
        for (const auto& [text, reading] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"FY24", "2024"},
                 {"2023/24", "2024"},
                 {"2024年度", "2024"},
                 {"31.03.2024", "2024-03-31"},
                 {"Sep. 28, 2024", "2024-09-28"},
                 {"31st March 2024", "2024-03-31"},
                 {"Mar-24", "2024-03-31"},
                 {"20241231", "2024-12-31"},
                 {"2024-12-31T00:00:00", "2024-12-31"},
                 {"1 April 2023 to 31 March 2024", "2024-03-31"},
                 {"Note 12", ""}})
            QTest::newRow(text) << reading;
    }
    void periods() { QTEST(periodText(readPeriod(QTest::currentDataTag())), "expected"); }

    void layouts_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        addStatementRows();
        addTableRows();
    }
    void layouts()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        QCOMPARE(problemOf(planOf(file)), "");
        VERIFY_FIGURES(importAll({file}), expected);
    }

    void oneNumberFormatServesTheTableInAnyLocale()
    {
        const QByteArray file = "company;x\nA;0,435\nB;1,286\nC;2,87\n";
        for (const QLocale::Language language : {QLocale::German, QLocale::English}) {
            QLocale::setDefault(QLocale(language));
            VERIFY_FIGURES(importAll({file}), "x=0.435,1.286,2.87");
            QCOMPARE(planOf(file).log.numberFormat, NumberFormat::DecimalComma);
        }
    }

    void labelsMeanTheSameInAnyWords()
    {
        for (const QString words : {"1/0", "fraud/clean", "Yes/No", "是/否"}) {
            const QByteArray file = QString("company,x,label\nA,1,%2\nB,2,%1\nC,3,\n")
                                        .arg(words.section('/', 0, 0), words.section('/', 1))
                                        .toUtf8();
            VERIFY_FIGURES(importAll({file}), "label=0,1,-");
            QCOMPARE(planOf(file).log.positive, words.section('/', 0, 0));
        }
    }

    void whatIsAmbiguousIsAsked_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<ImportOptions>("answer");
        QTest::addColumn<QString>("expected");
        QTest::newRow("--decimal") << QByteArray("Item;2024\nRevenue;1,286\n")
                                   << ImportOptions{.numberFormat = NumberFormat::DecimalComma}
                                   << "revenue=1.286";
        QTest::newRow("--dates") << QByteArray("Item,01/02/2024\nRevenue,5\n")
                                 << ImportOptions{.dateOrder = DateOrder::MonthFirst} << "year=2023";
        QTest::newRow("--year-end") << QByteArray("Item,2024-03-31,2024-06-30\nTotal assets,5,6\n")
                                    << ImportOptions{.yearEndMonth = 6} << "total_assets=6";
        QTest::newRow("--year") << QByteArray("Item,This year,Last year\nRevenue,6,5\n")
                                << ImportOptions{.year = 2024} << "year=2023,2024 revenue=5,6";
        QTest::newRow("--positive") << QByteArray("company,x,class\nA,1,red\nB,2,blue\n")
                                    << ImportOptions{.positives = {"blue"}} << "class=0,1";
    }
    void whatIsAmbiguousIsAsked()
    {
        QFETCH(QByteArray, file);
        QFETCH(ImportOptions, answer);
        QFETCH(QString, expected);
        const QMap<QString, Setting> settings{{"--decimal", Setting::NumberFormat},
                                              {"--dates", Setting::DateOrder},
                                              {"--year-end", Setting::YearEnd},
                                              {"--year", Setting::Year},
                                              {"--positive", Setting::Positive}};
        QCOMPARE(planOf(file).problem.value_or(Error()).setting, settings.value(QTest::currentDataTag()));
        VERIFY_FIGURES(importAll({file}, answer), expected);
    }

    void faultsNameTheirPlace_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("cell C2: \"tbc\" is not a number")
            << QByteArray(",2023,2024\nRevenue,5,tbc\nCash,1,2\n");
        QTest::newRow("row 3: A 2024 is repeated")
            << QByteArray("company,year,revenue\nA,2024,1\nA,2024,2\n");
        QTest::newRow("no year or date stands above")
            << QByteArray("Item,A,B\nRevenue,5,6\nTotal assets,8,9\n");
        QTest::newRow("cell B2: \"12 Cr\" is ambiguous")
            << QByteArray(",2024\nRevenue,12 Cr\nNet income,1 Cr\n");
        QTest::newRow("cell A4: The row names no company")
            << QByteArray("company,year,revenue\nA,2022,1\nA,2023,2\n,2024,3\n");
        QTest::newRow("cell C2: \"about 5\" is not a number")
            << QByteArray("company,date,revenue\nA,2023-12-31,about 5\nA,2024-12-31,6\n");
        QTest::newRow("a trial balance") << QByteArray("Account,Debit,Credit\nSales,,9\nRent,5,\nBank,4,\n");
        QTest::newRow("too large") << QByteArray("In thousands\n,2024\nRevenue,1e308\n");
        QTest::newRow("out of range") << QByteArray(",1 Jan 1924 to 31 Dec 2024\nRevenue,1\n");
        QTest::newRow("repeated columns") << QByteArray(",2024,2024\nRevenue,5,6\n");
        QTest::newRow("row 2: A quotation mark") << QByteArray("company,x\n\"A,1\nB,2\n");
        QTest::newRow("has a decimal comma") << QByteArray("company;x\nA;1.5\nB;2,5\n");
        QTest::newRow("No column holds a period") << QByteArray(",TTM June 2024\nRevenue,5\n");
    }
    void faultsNameTheirPlace()
    {
        QFETCH(QByteArray, file);
        VERIFY_CONTAINS(problemOf(planOf(file)), QTest::currentDataTag());
    }

    void aStatementWithNoPeriodsIsNotLostInSilence()
    {
        const ImportPlan plan = planOf("Acme Ltd\n,Now,Then\nRevenue,5,4\n\n,2024,2023\nTotal assets,9,8\n");
        VERIFY_CONTAINS(warningText(plan), "This concerns row 3: Revenue.");
    }

    void aMissingYearIsNotBridgedAndALongOneIsMarked()
    {
        const Dataset data =
            importAll({",15 months ended 31 March 2024,Year ended 31 December 2022\nRevenue,15,10\n"});
        VERIFY_FIGURES(data, "year=2022,2024 revenue=10,15");
        QCOMPARE(data.panel().row(1).months, 15);
        QCOMPARE(data.panel().priorRow(1), -1);
    }

    void everyFigureSaysWhereItCameFrom()
    {
        const Dataset data = importAll({britishAccounts});
        QCOMPARE(data.describeOrigin(1, *data.panel().item("revenue")), "Acme.csv, cell C5, Turnover");
        QCOMPARE(data.originOf(1, *data.panel().item("total_assets")), Origin::Derived);
        const Dataset wide = importAll({"Company,Sales 2023,Sales 2024\nA,1,2\n"});
        VERIFY_CONTAINS(wide.describeOrigin(0, *wide.panel().item("revenue")), "Sales 2023");
        VERIFY_CONTAINS(wide.describeOrigin(1, *wide.panel().item("revenue")), "Sales 2024");
        const std::vector<BookLine> lines = booksOf(data, std::vector{0, 1});
        const BookLine& flood = *std::ranges::find(lines, "Flood damage", &BookLine::caption);
        QCOMPARE(flood.item->id, "other_operating_expenses");
        QCOMPARE(flood.entries[0].value, 100'000);
        QCOMPARE(flood.entries[1].value, 0);
    }

    void severalCaptionsMayBeOneItem()
    {
        const Role revenue{Role::Kind::Item, findLineItem("revenue")};
        VERIFY_FIGURES(importAll({",2023,2024\nTill takings,5,6\nWeb orders,1,2\n"},
                                 {.roles = {{"till takings", revenue}, {"Web orders", revenue}}}),
                       "revenue=6,8");
        VERIFY_CONTAINS(
            warningText(planOf(",2024\nSales,5\nWeb orders,1\n", {.roles = {{"Web orders", revenue}}})),
            "choose that item for both. This concerns Sales.");
    }

    void tieOutsAllowForRoundingAndNoMore()
    {
        const auto failures = [](const QByteArray& file) {
            QStringList names;
            for (const TieOut& each : tieOutAll(importAll({file})).failures)
                names << each.name + ' ' + QString::number(each.difference());
            return names;
        };
        const QString sheet =
            "In thousands\n,2024\nTotal assets,%1\nTotal liabilities,601\nTotal equity,402\n";
        QCOMPARE(failures(sheet.arg(1004).toUtf8()), QStringList());
        QCOMPARE(failures(sheet.arg(1006).toUtf8()),
                 QStringList{"Assets equal liabilities plus equity 3000"});
        QCOMPARE(
            failures(
                ",2024\nTotal assets,947208370.8\nTotal liabilities,219894253.7\nTotal equity,727314117.2\n"),
            QStringList());
        QCOMPARE(failures(britishAccounts), QStringList());
        QCOMPARE(failures(QByteArray(britishAccounts).replace("Stocks,6,700", "Stocks,6,790")),
                 QStringList{"\"Current assets\" adds up as printed -90000"});
    }

    void anyHabitOfWritingGivesTheSameFigures()
    {
        const QList<std::pair<QString, QString>> lines{{"revenue", "Net sales"},
                                                       {"cost_of_sales", "Cost of goods sold"},
                                                       {"net_income", "Net income (loss)"},
                                                       {"inventory", "Inventories"},
                                                       {"total_assets", "Total assets"}};
        for (int seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const Habit habit(random);
            QList<int> years{2021, 2022, 2023, 2024};
            random.shuffle(years);
            QList<QStringList> rows{{""}};
            for (const int year : years)
                rows.front() << habit.period.arg(year);
            QStringList expected;
            for (const auto& [id, caption] : lines) {
                const int costSign = id == "cost_of_sales" && random.chance(0.5) ? -1 : 1;
                QMap<int, QString> amounts;
                rows << QStringList{caption};
                for (const int year : years) {
                    const int tenths =
                        1 + random.below(1 << (4 + random.below(24))) - (id == "net_income" ? 5000 : 0);
                    rows.back() << habit.number(costSign * tenths / 10.0);
                    amounts[year] = QString::number(tenths * 100LL);
                }
                expected << id + '=' + amounts.values().join(',');
            }
            rows = rearranged(rows, random.below(3));
            rows.insert(1 + random.below(int(rows.size())), QStringList());
            rows.prepend({"Amounts in thousands"});
            const QByteArray file = habit.file(rows);
            QVERIFY2(!planOf(file).problem, file + '\n' + problemOf(planOf(file)).toUtf8());
            const QString found = figuresLike(expected.join(' '), importAll({file}));
            QVERIFY2(found == expected.join(' '), file + '\n' + found.toUtf8());
        }
    }
};

QTEST_GUILESS_MAIN(TestLayouts)
#include "TestLayouts.moc"
