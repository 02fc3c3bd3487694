#include "core/import/words/Titles.h"

#include "core/import/words/Periods.h"
#include "core/import/words/Vocabulary.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

QString spaced(const QString& text)
{
    constexpr int longestTitle = 300;
    return text.left(longestTitle).replace('_', ' ').replace('-', ' ').simplified();
}

template <typename T>
std::optional<T> firstSaid(std::initializer_list<std::pair<const char*, T>> patterns, const QString& text)
{
    const auto found =
        std::ranges::find_if(patterns, [&](const auto& each) { return says(each.first, text); });
    return found == patterns.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<Statement> statementInTitle(const QString& text)
{
    return firstSaid<Statement>({{"note_title", Statement::Other},
                                 {"cash_flow_title", Statement::CashFlow},
                                 {"balance_title", Statement::Balance},
                                 {"income_title", Statement::Income}},
                                spaced(text));
}

std::optional<Statement> statementNamed(const QString& text)
{
    const QString name = spaced(text).remove(patternOf("sheet_aside")).simplified();
    if (const std::optional<Statement> titled = statementInTitle(name))
        return titled;
    for (const Statement statement : {Statement::Income, Statement::Balance, Statement::CashFlow}) {
        if (isWord(statementIds()[int(statement)] + "_sheet", name))
            return statement;
    }
    return std::nullopt;
}

QString companyInTitle(const QString& text)
{
    const QString name = patternOf("labelled_company").match(text).captured(1);
    return (name.isEmpty() ? patternOf("legal_name").match(text).captured(1) : name).simplified();
}

std::optional<int> relativeYear(const QString& heading)
{
    return firstSaid<int>({{"this_year", 0}, {"last_year", -1}}, heading.simplified());
}

int yearEndInTitle(const QString& text)
{
    const Period stated = readPeriod(text);
    // Any year will do to read a day and a month by.
    const Period period = stated.isKnown() ? stated : readPeriod(text + " 2000");
    return period.months == monthsInYear && !period.otherEnd.isValid() ? yearEndMonthOf(period.end) : 0;
}

bool isParentOnly(const QString& heading)
{
    return says("parent_only", heading) && !says("consolidated", heading);
}

std::optional<Basis> basisInHeading(const QString& heading)
{
    return firstSaid<Basis>({{"budget", Basis::Budget},
                             {"forecast", Basis::Forecast},
                             {"draft", Basis::Draft},
                             {"actual", Basis::Actual}},
                            spaced(heading));
}

QString whyNotReported(const QString& heading)
{
    return firstSaid<QString>({{"trailing", tr("A trailing period")}, {"change", tr("A change or a ratio")}},
                              spaced(heading))
        .value_or(QString());
}

} // namespace tickmark::importing
