#include "core/evaluation/Runner.h"
#include "core/import/Import.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Samples.h"
#include "core/operations/TextChanges.h"
#include "core/support/Parallel.h"
#include "core/text/Changes.h"
#include "core/text/Lemmas.h"
#include "core/text/Lexicon.h"
#include "core/text/SparsePca.h"
#include "core/text/Tokenizer.h"
#include "core/text/Topics.h"
#include "core/text/Vocabulary.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

#include <QJsonDocument>

#include <set>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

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

    /// The small market, with its documents changed.
    AnalysisData marketWith(const std::function<void(std::vector<TextDocument>&)>& change)
    {
        Source source = *m_market;
        SourceTexts texts = *source.texts;
        change(texts.documents);
        source.texts = std::make_shared<SourceTexts>(texts);
        return analysisDataFrom({std::make_shared<Source>(source)});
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
            const AnalysisData analysis = marketWith([&](std::vector<TextDocument>& documents) {
                for (const QString& company : date.isValid() ? m_market->companies : QStringList())
                    documents.push_back({.companies = {company},
                                         .date = date,
                                         .author = "late",
                                         .followers = 1e6,
                                         .text = "fraud fraud scandal"});
            });
            const Experiment experiment = must(prepareExperiment(analysis, quickRequest()));
            return firstFoldOf(experiment).prepare(experiment.tested.frame);
        };
        const Frame plain = featuresWithPostOn({});
        QVERIFY(isSame(featuresWithPostOn({2025, 1, 1}), plain));
        QVERIFY(!isSame(featuresWithPostOn({2024, 12, 31}), plain));
    }

    void testRowsTextIsNeverLearned()
    {
        const Experiment plain = must(prepareExperiment(analysisDataFrom({m_market}), quickRequest()));
        std::set<QString> tested;
        for (const int row : plain.folds.front().test)
            tested.insert(plain.tested.analysis.panel().companyOf(row));
        const auto modelAfterChanging = [&](bool testRows) {
            const AnalysisData analysis = marketWith([&](std::vector<TextDocument>& documents) {
                for (TextDocument& document : documents)
                    document.text +=
                        tested.contains(document.companies.front()) == testRows ? " zebra margin" : "";
            });
            return bytesOf(firstFoldOf(must(prepareExperiment(analysis, quickRequest()))));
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
                bytesOf(firstFoldOf(must(prepareExperiment(analysisDataFrom({m_market}), quickRequest())))));
        }
        setThreadCount(threads);
        QCOMPARE(models.size(), 1U);

        const Experiment experiment = must(prepareExperiment(analysisDataFrom({m_market}), quickRequest()));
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

    void textMixesWithRatios()
    {
        const Experiment experiment = must(prepareExperiment(
            analysisDataFrom({m_market}), requestFor("logistic", {"gross_margin", "post-tone"})));
        const QStringList ids = firstFoldOf(experiment).typical.ids;
        QCOMPARE(ids.size(), 11);
        QCOMPARE(ids.mid(0, 2), (QStringList{"gross_margin", "Posts: positive words"}));
        QVERIFY(must(prepareExperiment(experiment.tested.analysis, experiment.request)).request.method ==
                experiment.request.method);

        const AnalysisData postless =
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
            return analysisDataFrom(must(importing::importFile(sharedFile("text/" + name))));
        };
        QCOMPARE(describeAttachment(read("mdna.jsonl").panel()),
                 "Documents attached to company-years: 56 of 62. Only refers elsewhere: 6.");
        QCOMPARE(read("stocktwits-posts.csv").panel().documents().all().size(), 2896U);

        const AnalysisData letters = read("ceo-letters-spanish.csv");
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
