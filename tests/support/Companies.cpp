#include "tests/support/Companies.h"

#include "core/support/Random.h"
#include "tests/support/Checks.h"

namespace tickmark::testing {
namespace {

double levelOf(QStringList& levels, const QString& text)
{
    if (!levels.contains(text))
        levels << text;
    return double(levels.indexOf(text));
}

QString drawFormula(Random& random, int depth)
{
    static const QStringList values{"revenue", "receivables", "net_income", "goodwill", "current_ratio",
                                    "0",       "2",           "-1.5",       "10%"};
    static const QStringList forms{
        "(A + B)",   "(A - B)",   "(A * B)",   "(A / B)",     "(-A)",        "(A < B)",       "(A >= B)",
        "(A = B)",   "(A and B)", "(A or B)",  "(not A)",     "prior(A)",    "average(A)",    "change(A)",
        "growth(A)", "trend(A)",  "annual(A)", "if(A, B, 3)", "first(A, B)", "known(A)",      "positive(A)",
        "min(A, B)", "max(A, B)", "abs(A)",    "ln(A)",       "sqrt(A)",     "normal_cdf(A)", "(A ^ 2)"};
    if (depth == 0)
        return values[random.below(int(values.size()))];
    QString form = forms[random.below(int(forms.size()))];
    for (const QChar operand : {u'A', u'B'})
        form.replace(operand, drawFormula(random, random.below(depth)));
    return form;
}

} // namespace

Source sourceOf(const std::vector<Statements>& years, const QString& name)
{
    Source source{.name = name, .sha256 = QString(64, 'a'), .importedAt = QDateTime::currentDateTime()};
    Column industry{ColumnKind::Industry, "industry"};
    std::map<QString, std::vector<double>> items;
    for (const Statements& each : years) {
        for (const auto& [id, value] : each.figures) {
            items[id].resize(years.size(), missing);
            items[id][source.rows.size()] = value;
        }
        source.rows.push_back({.company = int(levelOf(source.companies, each.company)),
                               .year = each.year,
                               .months = each.months});
        source.fileRows.push_back(int(source.rows.size()) + 1);
        industry.values.push_back(each.industry.isEmpty() ? missing
                                                          : levelOf(industry.levels, each.industry));
    }
    for (const auto& [id, values] : items)
        source.columns.push_back({.column = {ColumnKind::Item, id, values}, .places = {id}});
    source.columns.push_back(
        {{ColumnKind::Currency, "currency", std::vector<double>(years.size()), {"USD"}}});
    if (!industry.levels.isEmpty())
        source.columns.push_back({industry});
    return source;
}

ReviewPtr reviewOf(Source source, const Engagement& engagement, const std::vector<Indicator>& formulas)
{
    const QString company = source.companies.first();
    const auto data =
        std::make_shared<Dataset>(std::vector<SourcePtr>{std::make_shared<Source>(std::move(source))});
    const int row = data->panel().rowsOf(int(data->panel().companies().indexOf(company))).back();
    return std::make_shared<CompanyReview>(
        std::make_shared<ReviewContext>(data, must(Catalogue::withCustom(formulas))), row, engagement);
}

ReviewPtr reviewOf(const std::vector<Statements>& years, const Engagement& engagement,
                   const std::vector<Indicator>& formulas)
{
    return reviewOf(sourceOf(years), engagement, formulas);
}

std::vector<Statements> workedExample(const Figures& changes, double scale)
{
    const std::vector<std::tuple<QString, double, double>> lines{{"revenue", 1000, 1200},
                                                                 {"cost_of_sales", 600, 780},
                                                                 {"receivables", 100, 180},
                                                                 {"cash", 50, 40},
                                                                 {"current_assets", 250, 350},
                                                                 {"ppe_net", 500, 520},
                                                                 {"total_assets", 1000, 1200},
                                                                 {"depreciation", 50, 45},
                                                                 {"sga", 200, 228},
                                                                 {"current_liabilities", 150, 180},
                                                                 {"long_term_debt", 250, 330}};
    std::vector<Statements> years{{2023}, {2024}};
    for (const auto& [id, before, now] : lines) {
        years[0].figures[id] = scale * before;
        years[1].figures[id] = scale * now;
    }
    for (const auto& [id, value] : changes)
        years[1].figures[id] = scale * value;
    return years;
}

QString randomFormula(quint64 seed)
{
    Random random(seed);
    return drawFormula(random, 4);
}

} // namespace tickmark::testing
