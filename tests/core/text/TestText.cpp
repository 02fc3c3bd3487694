#include "core/evaluation/Runner.h"
#include "core/import/AnnualReport.h"
#include "core/import/Import.h"
#include "core/metrics/Intervals.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Samples.h"
#include "core/operations/TextChanges.h"
#include "core/support/Parallel.h"
#include "core/text/Changes.h"
#include "core/text/Interactions.h"
#include "core/text/Lemmas.h"
#include "core/text/Lexicon.h"
#include "core/text/SparsePca.h"
#include "core/text/Tokenizer.h"
#include "core/text/Topics.h"
#include "core/text/Vocabulary.h"
#include "core/text/WordListFiles.h"
#include "tests/support/Checks.h"

#include <QJsonDocument>

#include <set>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

const QByteArray acmeFigures =
    "company,period end,revenue\nAcme Corp,2022-06-30,100\nAcme Corp,2023-06-30,120\n";

const QByteArray wholeReport =
    "FORM 10-K\nFor the fiscal year ended June 30, 2023\nACME CORP\n(Exact name of registrant)\n"
    "Item 1. Business 3\nItem 7. Management's Discussion and Analysis 20\nItem 8. Financial Statements 31\n"
    "Item 1. Business\nWe make anvils, and our results are discussed under\n"
    "Item 7, \"Management's Discussion and Analysis\", in this report.\nItem 6. Selected Financial "
    "Data\nNone.\n"
    "ITEM 7. MANAGEMENT'S DISCUSSION AND ANALYSIS\nSales of anvils rose sharply this year, as is shown in\n"
    "Item 8. Financial Statements, which follow.\nItem 7A. Quantitative and Qualitative Disclosures\nRates "
    "vary.\n";

QString termsOf(const QString& text)
{
    Tokenizer tokenizer;
    QStringList terms;
    for (const Token& token : tokenizer.tokens(text))
        terms << tokenizer.forms()[token.form].term;
    return terms.join(' ');
}

std::vector<double> denseRow(const SparseMatrix& matrix, int row)
{
    std::vector<double> values(matrix.width);
    for (const SparseEntry& entry : matrix.rows[row])
        values[entry.index] = entry.value;
    return values;
}

double dot(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// A dense SVD by Hestenes' plane rotations: the columns of U times the singular values, largest first.
std::vector<std::vector<double>> denseScores(const SparseMatrix& matrix)
{
    const SparseMatrix byColumn = matrix.transposed();
    std::vector<std::vector<double>> columns;
    for (int index = 0; index < matrix.width; ++index) {
        std::vector<double>& column = columns.emplace_back(denseRow(byColumn, index));
        const double mean = std::reduce(column.begin(), column.end()) / matrix.rowCount();
        for (double& value : column)
            value -= mean;
    }
    for (int turn = 0; turn < 8 * matrix.width * matrix.width; ++turn) {
        const int first = turn / matrix.width % matrix.width, second = turn % matrix.width;
        if (first >= second)
            continue;
        std::vector<double>&a = columns[first], &b = columns[second];
        const double angle = std::atan(2 * dot(a, b) / (dot(a, a) - dot(b, b) + 1e-300)) / 2;
        const double cosine = std::cos(angle), sine = std::sin(angle);
        for (size_t row = 0; row < a.size(); ++row)
            b[row] = cosine * b[row] - sine * std::exchange(a[row], cosine * a[row] + sine * b[row]);
    }
    std::ranges::sort(columns, std::greater(), [](const auto& column) { return dot(column, column); });
    return columns;
}

/// Five topics of twenty terms each. A text takes 70% of its words from topic `row % 5`, and the rest from
/// another.
SparseMatrix plantedTexts(Random random)
{
    SparseMatrix texts{100};
    for (int row = 0; row < 150; ++row) {
        const int other = (row + 1 + random.below(4)) % 5;
        std::map<int, float> counts;
        for (int word = 0; word < 80; ++word)
            ++counts[20 * (random.chance(0.7) ? row % 5 : other) + random.below(20)];
        for (SparseRow& entries = texts.rows.emplace_back(); const auto& [term, count] : counts)
            entries.push_back({term, count});
    }
    return texts;
}

RunRequest requestFor(const QString& method, const QStringList& indicators = {})
{
    return {.method = must(findMethod(method)), .indicators = indicators};
}

double aucOf(const Evidence& evidence, const RunRequest& request)
{
    const Predictions made = must(rawPredictions(must(prepareExperiment(evidence, request)), {}));
    return meanSkill(made.scores, made.labels, made.folds).auc.value;
}

Evidence evidenceOf(std::vector<SourcePtr> sources)
{
    return {std::make_shared<Dataset>(std::move(sources)), Catalogue::builtIn()};
}

bool isSame(const Frame& a, const Frame& b)
{
    const auto sameValue = [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    return a.ids == b.ids && std::ranges::equal(a.columns, b.columns, [&](const Values& x, const Values& y) {
               return std::ranges::equal(*x, *y, sameValue);
           });
}

} // namespace

class TestText : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    SourcePtr m_market;

    Result<std::vector<SourcePtr>> tryImport(const QString& name, const QByteArray& bytes)
    {
        return importing::importFile(writeScratch(m_folder, name, bytes));
    }
    SourcePtr import(const QString& name, const QByteArray& bytes)
    {
        return must(tryImport(name, bytes)).back();
    }

    /// The small market, with its documents changed.
    Evidence marketWith(const std::function<void(std::vector<TextDocument>&)>& change)
    {
        Source source = *m_market;
        SourceTexts texts = *source.texts;
        change(texts.documents);
        source.texts = std::make_shared<SourceTexts>(texts);
        return evidenceOf({std::make_shared<Source>(source)});
    }

    /// Every text step, at a size that fits in moments.
    static RunRequest quickRequest()
    {
        return {.method = must(Method::fromJson(QJsonDocument::fromJson(R"({"indicators": ["none"], "steps": [
            {"id": "word-shares"}, {"id": "interactions"}, {"id": "tf-idf", "settings": {"components": 5}},
            {"id": "topics", "settings": {"fewest": 2, "most": 5}},
            {"id": "common-words", "settings": {"text": "filings", "keep": 5, "treeCount": 10}},
            {"id": "fill"}, {"id": "rank"}], "learner": {"id": "logistic"}})")
                                                    .object())),
                .protocol = {.split = {.folds = 2}}};
    }

    static Pipeline firstFoldOf(const Experiment& experiment)
    {
        return must(fitPipeline(experiment.request.method.recipe,
                                experiment.trainingSet(experiment.folds.front()), {Random(1)}))
            .pipeline;
    }

    static QByteArray bytesOf(const Pipeline& pipeline)
    {
        ArchiveWriter archive;
        pipeline.save(archive);
        return archive.bytes();
    }

private slots:
    void initTestCase()
    {
        const Change market = addSample("market", {.companies = 60, .years = 4, .schemeRate = 0.15});
        m_market = must(createProject(m_folder.filePath("market.tickmark"), market)).data->sources().front();
    }

    void findsTerms_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("terms");
        QTest::newRow("stop words, digits and case") << "The LOSSES of Q3 were 4.5 million"
                                                     << "loss";
        QTest::newRow("regular and irregular lemmas") << "Companies paid, hoping prices stabilized; children"
                                                      << "company pay hope price stabilize child";
        QTest::newRow("a noun of its own stays") << "a sharper sold goods, accounting business"
                                                 << "sharper sell goods accounting business";
        QTest::newRow("links, cashtags and mentions")
            << "$AMD @bob see https://x.io/fraud?a=sham www.a.b/lie b.com/fake me@scam.com soon"
            << "see soon";
        QTest::newRow("possessives and curly quotes") << "The board’s chair didn’t resign"
                                                      << "board chair resign";
        QTest::newRow("Spanish stems") << "Las ventas de la empresa aumentaron y los beneficios aumentaban"
                                       << "vent empres aument benefici aument";
        QTest::newRow("German stems") << "Die Umsätze und der Umsatz sind gestiegen"
                                      << "umsatz umsatz gestieg";
        QTest::newRow("Chinese words") << "公司的收入和利润下降了"
                                       << "公司 收入 利润 下降";
        QTest::newRow("nothing") << ""
                                 << "";
    }
    void findsTerms()
    {
        QFETCH(QString, text);
        QTEST(termsOf(text), "terms");
    }

    void countsAndTfIdfMatchHandWork()
    {
        const Corpus corpus =
            must(countWords({{"Cash, cash and debts."}, {"Cash", "sales rose"}, {"sales; debt, the sale"}}));
        const std::vector<int> bags{0, 1, 2};
        const Vocabulary vocabulary = Vocabulary::learn(corpus, bags, 100);
        QCOMPARE(vocabulary.terms(), (QStringList{"cash", "sale", "debt"})); // "rose" is seen once
        const SparseMatrix counts = vocabulary.counts(corpus, bags);
        QCOMPARE(denseRow(counts, 0), (std::vector<double>{2, 0, 1}));
        QCOMPARE(denseRow(counts, 2), (std::vector<double>{0, 2, 1}));

        // Learned from the first two texts: ln(3/3) + 1 = 1 for cash, and ln(3/2) + 1 = 1.405465 for the
        // others.
        const std::vector<float> weights =
            inverseFrequencies(vocabulary.counts(corpus, std::span(bags).first(2)));
        VERIFY_NEAR(weights[0], 1, 1e-6);
        VERIFY_NEAR(weights[2], 1.405465, 1e-6);
        // (2, 0, 1.405465) has a length of 2.444449.
        const std::vector<double> first = denseRow(tfIdf(counts, weights), 0);
        VERIFY_NEAR(first[0], 0.818180, 1e-6);
        VERIFY_NEAR(first[2], 0.574962, 1e-6);
    }

    void wordSharesMatchHandWork()
    {
        const Corpus corpus = must(countWords(
            {{"Strong sales, but the losses were concealed by fake invoices and fraud."}, {"the"}}));
        const std::vector<int> bags{0, 1};
        const std::vector<WordShares> shares = Lexicon().shares(corpus, bags);
        QCOMPARE(shares[0], (WordShares{1.0 / 7, 1.0 / 7, 0, 0, 0, 0, 0, 2.0 / 7, 1.0 / 7, 0}));
        QVERIFY(isMissing(shares[1][0]));
        QCOMPARE(Lexicon({{"negative", {"invo*", "sale"}}}).shares(corpus, bags)[0][negativeWords], 2.0 / 7);
    }

    void pcaMatchesDenseSvd_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("exact, with fewer rows than terms") << 12;
        QTest::newRow("by iteration") << 400;
    }
    void pcaMatchesDenseSvd()
    {
        QFETCH(int, rows);
        Random random(rows);
        SparseMatrix matrix{24, std::vector<SparseRow>(rows)};
        for (SparseRow& row : matrix.rows) {
            for (int term = 0; term < matrix.width; ++term) {
                if (random.chance(0.4))
                    row.push_back({term, float(random.uniform() * std::pow(0.85, term))});
            }
        }
        const PrincipalComponents found = must(principalComponents(matrix, 5, random));
        const std::vector<std::vector<double>> expected = denseScores(matrix);
        QCOMPARE(found.count(), 5);
        double total = 0;
        for (const std::vector<double>& column : expected)
            total += dot(column, column);
        for (int component = 0; component < 5; ++component) {
            std::vector<double> scores;
            for (const SparseRow& row : matrix.rows)
                scores.push_back(found.project(row)[component]);
            const double sign = std::copysign(1, dot(scores, expected[component]));
            for (int row = 0; row < rows; ++row)
                VERIFY_NEAR(scores[row], sign * expected[component][row], 1e-4);
            VERIFY_NEAR(found.shares[component], dot(expected[component], expected[component]) / total, 1e-5);
        }
        QCOMPARE(must(principalComponents(matrix, 50, random)).count(), std::min(rows - 1, 24));
        QCOMPARE(must(principalComponents({24, std::vector(rows, matrix.rows.front())}, 5, random)).count(),
                 0);
    }

    void ldaRecoversPlantedTopics()
    {
        for (int seed = 1; seed <= 5; ++seed) {
            const SparseMatrix texts = plantedTexts(Random(seed));
            const TopicModel model = must(fitTopics(texts, 5, Random(seed)));
            for (int planted = 0; planted < 5; ++planted) {
                const std::vector<float> mixture = model.mixtureOf(texts.rows[planted]);
                const auto topic = std::ranges::max_element(mixture) - mixture.begin();
                VERIFY_NEAR(mixture[topic], 0.7, 0.2);
                double mass = 0;
                for (int term = 20 * planted; term < 20 * planted + 20; ++term)
                    mass += model.chances.column(term)[topic];
                VERIFY_NEAR(mass, 1, 0.03);
            }
            // The planted model's own is 20 x exp(-0.7 ln 0.7 - 0.3 ln 0.3) = 36.8, and mixtures must be
            // guessed.
            VERIFY_NEAR(model.perplexity(plantedTexts(Random(99)), Random(seed)), 38.3, 1.5);
            QCOMPARE(must(chooseTopicCount(texts, firstIndexes(150), 2, 50, Random(seed))).best, 5);
        }
    }

    void countsInteractionsInTheWindow()
    {
        const Dataset data(
            {import("figures.csv", acmeFigures),
             import("posts.csv",
                    "id,company,date,author,kind,reply to,followers,text\n"
                    "1,ACME,2022-07-01,ann,analysis,,10,first day\n2,ACME,2023-06-30 "
                    "23:59,ann,analysis,,\"1,200\",last day\n"
                    "3,,2023-01-02,bob,comment,1,,on the analysis\n4,,2023-01-03,cy,,3,,on the comment\n"
                    "5,ACME,2023-02-01,desk,news,,,news\n6,ACME,2023-02-02,bob,message,,,one\n7,ACME,2023-02-"
                    "03,cy,,,,two\n"
                    "8,ACME,2023-02-04,cy,,,,three\n9,ACME,2023-07-01,dee,message,,9999,a day "
                    "late\n10,Other,2023-02-04,cy,,,,stray\n")});
        QCOMPARE(interactionsOf(data.panel().documents(), 1),
                 (std::array<double, 11>{2, 1, 3, 2, 0, 0, 1, 2, 2, 1.5, 1200}));
        QVERIFY(isMissing(interactionsOf(data.panel().documents(), 0)[0]));
        QCOMPARE(data.panel().rowCount(), 2);
        QCOMPARE(describeAttachment(data.panel()),
                 "Documents attached to company-years: 8 of 10. Company not in the project: 1. "
                 "Outside the company's years: 1.");
    }

    void importsDocuments_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("isPost");
        QTest::addColumn<QString>("text");
        const QString sentence = "Sales of anvils rose sharply this year.";
        QTest::newRow("a cashtag in the text")
            << "a.csv" << QByteArray("author;date;text\nann;13.02.2023;<b>$acme</b> is up $5\n") << true
            << "<b>$acme</b> is up $5";
        QTest::newRow("JSON Lines")
            << "a.jsonl"
            << QByteArray("{\"company\":\"Acme\",\"period_end\":\"2023-07-01\",\"text\":\"One\"}\r\n\r\n"
                          "{\"text\":\"Two\",\"company\":\"Else\",\"period_end\":null}\r\n")
            << false << "One";
        QTest::newRow("nested JSON with a Unix time")
            << "a.json" << QByteArray(R"({"messages": [{"body": "Up", "created_at": 1676246400,
            "user": {"username": "ann"}, "symbols": [{"symbol": "ACME"}]}]})")
            << true << "Up";
        QTest::newRow("Twitter's time")
            << "a.csv" << QByteArray("ticker,created_at,text\nACME,Mon Feb 13 09:31:00 +0000 2023,Up\n")
            << true << "Up";
        QTest::newRow("a filing by its filing date")
            << "a.csv" << QByteArray("company,filed,text\nAcme Corp,2023-09-15,One\n") << false << "One";
        QTest::newRow("a text file by its name")
            << "Acme_MD&A_2023.txt" << sentence.toUtf8() << false << sentence;
        QTest::newRow("HTML")
            << "acme-2023.html"
            << QByteArray(
                   "<html><head><title>T</title></head><style>p{}</style><p>Sales of an<b>vils</b>\n rose "
                   "sharply this year.<table><tr><td>R&amp;D<td>5</table><script>x()</script>")
            << false << sentence + "\nR&D 5";
        QTest::newRow("a whole 10-K by its cover")
            << "0001.txt" << wholeReport << false
            << "ITEM 7. MANAGEMENT'S DISCUSSION AND ANALYSIS\nSales of anvils rose sharply this year, as is "
               "shown in\nItem 8. Financial Statements, which follow.";
    }
    void importsDocuments()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(bool, isPost);
        const Dataset data({import(name, bytes), import("figures.csv", acmeFigures), import(name, bytes)});
        const std::span<const int> attached =
            data.panel().documents().of(1, isPost ? Channel::Posts : Channel::Filings);
        QCOMPARE(attached.size(), 1U); // the second import is a repeat
        QTEST(data.panel().documents().at(attached.front()).text, "text");
    }

    void refusesBadDocuments_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("no date") << "a.csv" << QByteArray("company,date,text\nA,soon,Up\n")
                                 << "a.csv, cell B2: \"soon\" is not a date";
        QTest::newRow("either way") << "a.csv" << QByteArray("company,date,text\nA,01/02/2023,Up\n")
                                    << "ambiguous";
        QTest::newRow("a broken line")
            << "a.jsonl" << QByteArray("{\"text\":\"Up\"}\n{\"text\":\"Do") << "a.jsonl, line 2";
        QTest::newRow("no year") << "Acme.txt" << QByteArray("Sales of anvils rose sharply this year.")
                                 << "--year";
        QTest::newRow("a header alone") << "a.csv" << QByteArray("company,date,text\n") << "no document";
    }
    void refusesBadDocuments()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(messageOf(tryImport(name, bytes)), message);
    }

    void stubsAreKeptButNotRead()
    {
        const Dataset data({import(
            "a.csv",
            "company,year,text\nA,2020,Pages 3 to 9 are incorporated by reference.\nA,2021,Sales rose.\n")});
        QCOMPARE(data.panel().years(), (std::vector{2020, 2021}));
        QCOMPARE(data.panel().documents().all().front().placement, Placement::Stub);
        QVERIFY(data.panel().documents().of(0, Channel::Filings).empty());
    }

    void labelListBringsDisclosuresButNoText()
    {
        std::vector<SourcePtr> sources = must(
            tryImport("labels.csv",
                      "company,year,fraud,disclosed,notes\nAcme Corp,2022,0\nAcme Corp,2023,1,2023-03-01," +
                          QByteArray("a fraud ").repeated(20)));
        sources.push_back(import("figures.csv", acmeFigures));
        const Dataset data(sources);
        QCOMPARE(data.panel().first(ColumnKind::Label)->values[1], 1.0);
        QCOMPARE(data.panel().documents().all().size(), 1U);
        QCOMPARE(data.panel().documents().at(0).date, QDate(2023, 3, 1));
        QVERIFY(!data.panel().documents().has(Channel::Filings));
    }

    void importsAFolder()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("Acme"));
        for (const char* name : {"Acme/2022.txt", "Acme/2023.txt"})
            writeScratch(folder, name, "Sales of anvils rose sharply this year.");
        const Dataset data(must(importing::importFile(folder.path())));
        QCOMPARE(data.panel().companies(), QStringList{"Acme"});
        QCOMPARE(data.panel().years(), (std::vector{2022, 2023}));
    }

    void loadsWordLists()
    {
        const auto listsOf = [&](const QString& name, const QByteArray& bytes, const QString& id = {}) {
            QStringList lists;
            for (const LoadedWordLists loaded =
                     must(readWordListFile(writeScratch(m_folder, name, bytes), id));
                 const WordList& list : loaded.source.texts->wordLists)
                lists << list.id + ':' + list.words.join(' ');
            return lists.join('|');
        };
        QCOMPARE(listsOf("lm.csv", "Word,Seq_num,Negative,Positive,Uncertainty\nABLE,1,0,2009,0\nGONE,2,-"
                                   "2020,0,0\nLOSS,3,2009,0,2009\n"),
                 "positive:able|negative:loss");
        QCOMPARE(
            listsOf("l.dic",
                    "%\r\n01\tfunct\r\n33\tanx (Anxiety)\r\n%\r\nthe\t1\r\nworr*\t01\t33\r\nkind of\t33\r\n"),
            "anxiety:worr*");
        QCOMPARE(listsOf("mine.txt", "Sham\nbogus, sham\n", "fraud"), "fraud:bogus sham");
        VERIFY_CONTAINS(messageOf(readWordListFile(writeScratch(m_folder, "x.csv", "a,b\n1,2\n"))),
                        "no word list");
    }

    void projectKeepsDocumentsAndLists()
    {
        const Project opened = must(openProject(m_folder.filePath("market.tickmark")));
        must(changeProject(opened, setWordLists({{"legal", {"writ"}}})));
        const Project project = must(openProject(opened.path));
        QCOMPARE(Lexicon(project.panel().documents().wordLists()).lists().back().words, QStringList{"writ"});
        const auto fields = [](const TextDocument& each) {
            return std::tuple(each.kind, each.isReply, each.companies, each.date, each.periodEnd, each.author,
                              exactNumber(each.followers), each.text);
        };
        QVERIFY(std::ranges::equal(project.data->sources().front()->texts->documents,
                                   m_market->texts->documents, {}, fields, fields));
    }

    void postAfterTheCutOffChangesNoFeature()
    {
        const auto featuresWithPostOn = [&](QDate date) {
            const Evidence evidence = marketWith([&](std::vector<TextDocument>& documents) {
                for (const QString& company : date.isValid() ? m_market->companies : QStringList())
                    documents.push_back({.companies = {company},
                                         .date = date,
                                         .author = "late",
                                         .followers = 1e6,
                                         .text = "fraud fraud scandal"});
            });
            const Experiment experiment = must(prepareExperiment(evidence, quickRequest()));
            return firstFoldOf(experiment).prepare(experiment.tested.frame);
        };
        const Frame plain = featuresWithPostOn({});
        QVERIFY(isSame(featuresWithPostOn({2025, 1, 1}), plain));
        QVERIFY(!isSame(featuresWithPostOn({2024, 12, 31}), plain));
    }

    void testRowsTextIsNeverLearned()
    {
        const Experiment plain = must(prepareExperiment(evidenceOf({m_market}), quickRequest()));
        std::set<QString> tested;
        for (const int row : plain.folds.front().test)
            tested.insert(plain.tested.evidence.panel().companyOf(row));
        const auto modelAfterChanging = [&](bool testRows) {
            const Evidence evidence = marketWith([&](std::vector<TextDocument>& documents) {
                for (TextDocument& document : documents)
                    document.text +=
                        tested.contains(document.companies.front()) == testRows ? " zebra margin" : "";
            });
            return bytesOf(firstFoldOf(must(prepareExperiment(evidence, quickRequest()))));
        };
        QVERIFY(modelAfterChanging(true) == bytesOf(firstFoldOf(plain)));
        QVERIFY(modelAfterChanging(false) != bytesOf(firstFoldOf(plain)));
    }

    void modelsRepeatSaveAndCancel()
    {
        const int threads = threadCount();
        std::set<QByteArray> models;
        for (const int count : {1, 3}) {
            setThreadCount(count);
            models.insert(
                bytesOf(firstFoldOf(must(prepareExperiment(evidenceOf({m_market}), quickRequest())))));
        }
        setThreadCount(threads);
        QCOMPARE(models.size(), 1U);

        const Experiment experiment = must(prepareExperiment(evidenceOf({m_market}), quickRequest()));
        const auto load = [&](const QByteArray& bytes) {
            ArchiveReader archive(bytes);
            return Pipeline::load(archive, experiment.request.method.recipe, 0);
        };
        QCOMPARE(load(*models.begin()).value().score(experiment.tested.frame),
                 firstFoldOf(experiment).score(experiment.tested.frame));
        const Frame few = experiment.tested.frame.withRows(firstIndexes(3));
        Random random(5);
        for (int trial = 0; trial < 150; ++trial) {
            QByteArray damaged = *models.begin();
            damaged[random.below(int(damaged.size()))] = char(random.below(256));
            const std::optional<Pipeline> pipeline = load(damaged);
            QVERIFY(!pipeline || pipeline->score(few).size() == 3);
        }
        ProgressState cancelled{.isCancelled = true};
        QVERIFY(fitTopics(plantedTexts(random), 5, random, Progress(cancelled)).error().isCancellation);
        QVERIFY(
            principalComponents(plantedTexts(random), 5, random, Progress(cancelled)).error().isCancellation);
        QVERIFY(countWords({{"cash"}}, Progress(cancelled)).error().isCancellation);
    }

    void sampleRulesDropAndCount()
    {
        QByteArray table = "company,year,sic,fraud,revenue\n";
        QByteArray posts = "company,date,text\n";
        for (int company = 0; company < 14; ++company) {
            for (const int year : {2020, 2021, 2022})
                table += QString("C%1,%2,%3,%4,%1%2\n")
                             .arg(company)
                             .arg(year)
                             .arg(company == 13 ? 6020 : 3570)
                             .arg(int(company < 6))
                             .toUtf8();
            posts += "C" + QByteArray::number(company) + ",2020-05-05," +
                     QByteArray("cash ").repeated(company == 12 ? 499 : 500) + '\n';
        }
        const Evidence evidence =
            evidenceOf({import("t.csv", table), import("p.csv", posts),
                        import("d.csv", "company,disclosed\nC0,2021-12-31\nC1,2023-01-01\n")});
        const Experiment experiment = must(prepareExperiment(evidence, requestFor("dong-2018")));
        QCOMPARE(gather(experiment.tested.labels, firstIndexes(6)),
                 (std::vector<ClassLabel>{1, unknownLabel, unknownLabel, 1, 1, 1}));
        for (const char* note :
             {"disclosed before the period ended: 2.", "financial one: 3.", "fewer than 500 words: 3."})
            VERIFY_CONTAINS(experiment.warnings.join(' '), note);
    }

    void textMixesWithRatios()
    {
        const Experiment experiment = must(
            prepareExperiment(evidenceOf({m_market}), requestFor("logistic", {"gross_margin", "post-tone"})));
        const QStringList ids = firstFoldOf(experiment).typical.ids;
        QCOMPARE(ids.size(), 11);
        QCOMPARE(ids.mid(0, 2), (QStringList{"gross_margin", "Posts: positive words"}));
        QVERIFY(must(prepareExperiment(experiment.tested.evidence, experiment.request)).request.method ==
                experiment.request.method);

        const Evidence postless =
            marketWith([](auto& documents) { std::erase_if(documents, std::mem_fn(&TextDocument::isPost)); });
        VERIFY_CONTAINS(messageOf(prepareExperiment(postless, requestFor("logistic", {"post-tone"}))),
                        "no text for");
    }

    void marksChanges()
    {
        using enum TextChange::Kind;
        const std::vector<TextChange> changes =
            must(changesBetween("We sell\nanvils. Sales rose by 5% this year. Old news.",
                                "We sell anvils. Sales fell by 5% this year. Fresh risk!"));
        QCOMPARE(changes, (std::vector<TextChange>{{Kept, "We sell anvils. Sales "},
                                                   {Removed, "rose "},
                                                   {Added, "fell "},
                                                   {Kept, "by 5% this year. "},
                                                   {Removed, "Old news."},
                                                   {Added, "Fresh risk!"}}));
        QCOMPARE(addedShare(changes), 13.0 / 41);

        const std::vector<TextDocument>& documents = m_market->texts->documents;
        Random random(3);
        for (int trial = 0; trial < 40; ++trial) {
            const QString before = documents[random.below(40)].text, after = documents[random.below(40)].text;
            QString older, newer;
            for (const TextChange& change : must(changesBetween(before, after))) {
                older += change.kind == Added ? "" : change.text;
                newer += change.kind == Removed ? "" : change.text;
            }
            QCOMPARE(newer, after);
            QCOMPARE(older.simplified().remove(' '), before.simplified().remove(' '));
        }
    }

    void readsTheReferenceFiles()
    {
        if (sharedFile("text/mdna.jsonl").isEmpty())
            QSKIP("../shared/text is absent.");
        const auto read = [](const QString& name) {
            return evidenceOf(must(importing::importFile(sharedFile("text/" + name))));
        };
        QCOMPARE(describeAttachment(read("mdna.jsonl").panel()),
                 "Documents attached to company-years: 56 of 62. Only refers elsewhere: 6.");
        QCOMPARE(read("stocktwits-posts.csv").panel().documents().all().size(), 2896U);

        const Evidence letters = read("ceo-letters-spanish.csv");
        RunRequest request = requestFor("dong-2018");
        QVERIFY(aucOf(letters, request) > 0.75); // four standard errors above chance
        request.protocol.shufflesLabels = true;
        double sum = 0;
        for (request.protocol.seed = 1; request.protocol.seed <= 4; ++request.protocol.seed)
            sum += aucOf(letters, request);
        VERIFY_NEAR(sum / 4, 0.5, 0.1);
    }
};

QTEST_GUILESS_MAIN(TestText)
#include "TestText.moc"
