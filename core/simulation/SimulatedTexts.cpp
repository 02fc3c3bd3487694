#include "core/simulation/SimulatedTexts.h"

#include "core/statements/TextDocument.h"
#include "core/support/Files.h"
#include "core/support/Parallel.h"
#include "core/support/Random.h"

#include <QJsonObject>

namespace tickmark {
namespace {

/// Named lists of phrases, in which {name} stands for any phrase of another list.
class Phrases
{
public:
    Phrases()
    {
        const QJsonObject json = jsonResource("samples/phrases.json").object();
        for (const QString& name : json.keys()) {
            for (QString& phrase : json[name].toVariant().toStringList())
                m_lists[name].push_back(phrase.replace('}', '{').split('{'));
        }
    }

    void write(const QString& name, Random& random, QString& text) const
    {
        const std::vector<QStringList>& list = *m_lists.constFind(name);
        for (int index = 0; const QString& part : list[random.below(int(list.size()))]) {
            if (index++ % 2 == 0)
                text += part;
            else
                write(part, random, text);
        }
    }

private:
    QHash<QString, std::vector<QStringList>> m_lists;
};

struct Year
{
    QStringList company;
    CompanyPeriod row;
    double revenue = 0;
    double growth = missing;
    bool isProfitable = true;
    bool isMisstated = false;

    [[nodiscard]] double cheer() const { return 0.3 + 0.25 * isProfitable + 0.2 * (growth > 0); }
};

/// `habit` is the company's own stream, so that much of its wording stays the same from year to year.
TextDocument filingOf(const Year& year, const Phrases& phrases, Random habit, Random random)
{
    TextDocument filing{.kind = DocumentKind::Filing,
                        .companies = year.company,
                        .date = year.row.end.addDays(50 + random.below(30)),
                        .periodEnd = year.row.end};
    const auto say = [&](const QString& name, Random& from, char end = ' ') {
        phrases.write(name, from, filing.text);
        filing.text += end;
    };
    say("business", habit);
    say("customers", habit, '\n');
    const QString revenue = QString::number(year.revenue / 1e6, 'f', 1);
    filing.text += isMissing(year.growth)
                       ? QString("Revenue was $%1 million. ").arg(revenue)
                       : QString("Revenue %1 by %2% to $%3 million. ")
                             .arg(year.growth < 0 ? "fell" : "rose",
                                  QString::number(100 * std::abs(year.growth), 'f', 1), revenue);
    say(year.growth < 0 ? "decline" : "growth", random);
    say(year.isProfitable ? "profit" : "loss", random, '\n');
    say("liquidity", habit);
    say(random.chance(year.isMisstated ? 0.45 : 0.2) ? "vague" : "plain", random, '\n');
    say(random.chance(year.cheer() + 0.1 * year.isMisstated) ? "bright" : "guarded", random);
    return filing;
}

void addPosts(const Year& year, const Phrases& phrases, Random habit, Random random,
              std::vector<TextDocument>& all)
{
    const double interest = habit.uniform();
    const int count = 4 + int(6 * interest) + random.below(3) + (year.isMisstated && random.chance(0.5));
    for (int index = 0; index < count; ++index) {
        const double kind = random.uniform();
        const DocumentKind briefer = kind < 0.45 ? DocumentKind::News : DocumentKind::Message;
        TextDocument post{.kind = kind < 0.25 ? DocumentKind::Analysis : briefer,
                          .isReply = random.chance(0.25),
                          .companies = year.company,
                          .date = year.row.end.addDays(-random.below(365)),
                          .author = QString("simulated-%1").arg(random.below(12 + int(40 * interest))),
                          .followers = std::round(200 + 5000 * interest * random.uniform(0.8, 1.2))};
        phrases.write("remark", random, post.text);
        post.text += ' ';
        const bool doubts = random.chance(year.isMisstated ? 0.16 : 0.05);
        if (doubts)
            phrases.write("doubt", random, post.text);
        else
            phrases.write(random.chance(year.cheer()) ? "praise" : "complaint", random, post.text);
        all.push_back(std::move(post));
    }
}

} // namespace

std::shared_ptr<const SourceTexts> simulateTexts(const Source& market, quint64 seed)
{
    if (market.rows.size() > mostRowsWithText)
        return nullptr;
    static const Phrases phrases;
    const std::vector<double>& revenue = market.find(ColumnKind::Item, "revenue")->column.values;
    const std::vector<double>& income = market.find(ColumnKind::Item, "net_income")->column.values;
    const std::vector<double>& fraud = market.find(ColumnKind::Label, "fraud")->column.values;
    std::vector<std::vector<TextDocument>> byRow(market.rows.size());
    parallelBlocks(int(byRow.size()), 256, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const CompanyPeriod& row = market.rows[index];
            const bool follows = index > 0 && market.rows[index - 1].company == row.company;
            const Year year{{market.companies[row.company]},
                            row,
                            revenue[index],
                            follows ? revenue[index] / revenue[index - 1] - 1 : missing,
                            income[index] > 0,
                            fraud[index] > 0};
            const Random habit = Random(~seed).stream(row.company);
            const Random random = habit.stream(row.year);
            byRow[index].push_back(filingOf(year, phrases, habit, random.stream(0)));
            addPosts(year, phrases, habit.stream(0), random.stream(1), byRow[index]);
        }
    });
    auto texts = std::make_shared<SourceTexts>();
    for (std::vector<TextDocument>& documents : byRow)
        std::ranges::move(documents, std::back_inserter(texts->documents));
    return texts;
}

} // namespace tickmark
