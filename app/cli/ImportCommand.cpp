#include "app/cli/Command.h"
#include "core/import/Import.h"
#include "core/import/RoleChoices.h"
#include "core/import/Summary.h"
#include "core/import/meanings/Dictionary.h"
#include "core/operations/Importing.h"
#include "core/support/Text.h"

#include <QFileInfo>

namespace tickmark::cli {
namespace {

using namespace importing;

constexpr qint64 largestScale = 1'000'000'000'000;

/// Sets `target` to the meaning of an option that takes one of a few words.
template <typename Target, typename Value>
Outcome readChoice(const QCommandLineParser& parser, const QString& option,
                   const QMap<QString, Value>& meanings, Target& target)
{
    if (!parser.isSet(option))
        return {};
    if (!meanings.contains(parser.value(option)))
        return badUsage(tr("--%1 takes one of: %2.").arg(option, meanings.keys().join(", ")));
    target = meanings.value(parser.value(option));
    return {};
}

Outcome readOptions(const QCommandLineParser& parser, ImportOptions& options, TextOptions& text)
{
    options.company = parser.value("company").trimmed();
    options.currency = parser.value("currency").toUpper();
    options.positives = parser.values("positive");
    options.labelName = parser.value("label-name");
    options.sheet = parser.value("sheet");
    options.acceptsSuggestions = parser.isSet("accept");
    text.encoding = parser.value("encoding");
    for (const QString& choice : parser.values("role")) {
        const std::optional<Role> role = Role::fromId(choice.section('=', -1).trimmed().toLower());
        if (!role || !choice.contains('='))
            return badUsage(
                tr("--role %1: give COLUMN=ROLE, where ROLE is company, year, industry, label, fold, text, "
                   "indicator, ignore or a line item such as revenue.")
                    .arg(choice));
        options.roles[choice.section('=', 0, -2)] = *role;
    }
    for (const QString& choice : parser.values("period")) {
        const QString reading = choice.section('=', -1);
        if (!choice.contains('=') || (reading != "skip" && !readPeriod(reading).isKnown()))
            return badUsage(
                tr("--period %1: give HEADING=2024, HEADING=2024-12-31 or HEADING=skip.").arg(choice));
        options.periods[choice.section('=', 0, -2)] = reading;
    }
    for (const Outcome& failure :
         {readWholeNumber(parser, "scale", 1, largestScale, options.scale),
          readWholeNumber(parser, "force-scale", 1, largestScale, options.forcedScale),
          readWholeNumber(parser, "year", 1900, 2099, options.year),
          readWholeNumber(parser, "year-end", 1, 12, options.yearEndMonth),
          readChoice(parser, "decimal",
                     QMap<QString, NumberFormat>{{"point", NumberFormat::DecimalPoint},
                                                 {"comma", NumberFormat::DecimalComma}},
                     options.numberFormat),
          readChoice(parser, "dates",
                     QMap<QString, DateOrder>{{"day-first", DateOrder::DayFirst},
                                              {"month-first", DateOrder::MonthFirst}},
                     options.dateOrder),
          readChoice(parser, "layout",
                     QMap<QString, Layout>{{"table", Layout::Table}, {"statements", Layout::Statements}},
                     options.layout),
          readChoice(parser, "negative-assets",
                     QMap<QString, NegativeAssets>{{"keep", NegativeAssets::Keep},
                                                   {"reverse", NegativeAssets::Reverse}},
                     options.negativeAssets),
          readChoice(parser, "others", QMap<QString, bool>{{"clean", true}, {"unknown", false}},
                     options.areOthersClean),
          readChoice(parser, "separator",
                     QMap<QString, char>{{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"bar", '|'}},
                     text.separator)}) {
        if (failure)
            return failure;
    }
    return {};
}

/// A misspelt option must not pass in silence.
Result<void> checkOptionsUsed(const ImportOptions& options, const std::vector<ImportPlan>& plans)
{
    const auto anyPlan = [&](const auto& test) { return std::ranges::any_of(plans, test, &ImportPlan::log); };
    const auto unused = [&](const QString& problem) {
        return Error{plans.front().input->name, problem,
                     tr("Check the spelling; --preview shows what was read.")};
    };
    for (const auto& choice : options.roles) {
        const auto isNamed = [&](const Mapping& each) {
            return isSameRoleKey(choice.first, each.key) || isSameRoleKey(choice.first, each.caption);
        };
        if (!anyPlan([&](const ImportLog& each) { return std::ranges::any_of(each.mappings, isNamed); }))
            return unused(tr("--role names \"%1\", and no column or line has that name.").arg(choice.first));
    }
    for (const auto& choice : options.periods) {
        if (!anyPlan([&](const ImportLog& each) {
                return std::ranges::count(each.periods, choice.first, &PeriodReading::heading) > 0;
            }))
            return unused(tr("--period names \"%1\", and no period has that heading.").arg(choice.first));
    }
    if (!options.positives.isEmpty() &&
        !anyPlan([](const ImportLog& each) { return each.hasChosenPositive; }))
        return unused(tr("--positive names \"%1\", and no label column has that value.")
                          .arg(options.positives.first()));
    return {};
}

void printPreview(const std::vector<ImportPlan>& plans)
{
    CsvWriter csv({"file", "place", "text", "read_as", "certainty", "note"});
    for (const ImportPlan& plan : plans) {
        const auto row = [&](const QString& place, const QStringList& fields) {
            csv << plan.input->name << place;
            for (const QString& field : fields)
                csv << field;
            endRow(csv);
        };
        for (const PeriodReading& each : plan.log.periods)
            row(describe(each.spot),
                {each.heading,
                 each.whySkipped.isEmpty() ? periodText(each.period) : "skip",
                 {},
                 each.basis == Basis::Actual || !each.whySkipped.isEmpty() ? each.whySkipped
                                                                           : basisName(each.basis)});
        for (const Mapping& each : plan.log.mappings)
            row(describe(each.spot),
                {each.caption, each.role.id(), certaintyName(each.certainty), noteOn(each)});
        for (const Skip& each : plan.log.skips)
            row(each.place, {{}, "skip", {}, each.reason});
    }
    print(csv.take());
}

Outcome importFiles(const QCommandLineParser& parser)
{
    ImportOptions options;
    TextOptions text;
    if (Outcome failure = readOptions(parser, options, text))
        return failure;
    const QString path = parser.positionalArguments().first();
    Project project;
    if (QFileInfo::exists(path)) {
        TRY_ASSIGN(project, openProject(path));
    }
    std::vector<InputPtr> inputs;
    for (const QString& file : parser.positionalArguments().mid(1)) {
        TRY_ASSIGN(const std::vector<InputPtr> loaded, loadFile(file, text));
        inputs.insert(inputs.end(), loaded.begin(), loaded.end());
    }
    options.mayNameAfterFile = inputs.size() == 1 && project.data->sources().empty();
    TRY_ASSIGN(const RememberedRoles remembered, rememberedRoles(project));
    std::vector<ImportPlan> plans;
    for (const InputPtr& input : inputs)
        plans.push_back(planForClient(input, options, remembered));
    if (parser.isSet("preview"))
        printPreview(plans);
    for (const ImportPlan& plan : plans) {
        if (plan.problem)
            return *plan.problem;
    }
    TRY(checkOptionsUsed(options, plans));
    QStringList outcome;
    if (!parser.isSet("preview")) {
        const size_t before = project.data->sources().size();
        const Change change = applyPlans(plans, parser.isSet("remember"));
        TRY_ASSIGN(project,
                   project.path.isEmpty() ? createProject(path, change) : changeProject(project, change));
        outcome = describeMerge(*project.data, int(project.data->sources().size() - before));
    }
    for (const ImportPlan& plan : plans) {
        printNote(plan.input->name + ": " + summarise(plan));
        for (const Warning& warning : warningsOf(plan))
            printNote(
                tr("Warning: %1: %2").arg(plan.input->name, withOption(warning.message(), warning.setting)));
    }
    for (const QString& line : outcome)
        printNote(line);
    return {};
}

} // namespace

Command importCommand()
{
    return {
        .name = "import",
        .summary = tr("Add statements, tables or labels to a project, which is created if need be."),
        .arguments = {"PROJECT", "FILE..."},
        .options = {{"company", tr("The company of files that hold one."), "NAME"},
                    {"scale", tr("The unit of files that state none, such as 1000."), "N"},
                    {"force-scale", tr("The unit, whatever the files state."), "N"},
                    {"currency", tr("The currency of the amounts."), "CODE"},
                    {"role", tr("How to read a column or a caption. May be repeated."), "COLUMN=ROLE"},
                    {"positive", tr("The label's value that marks a fraud or a failure."), "VALUE"},
                    {"others", tr("What a list of positives means for the rest."), "clean|unknown"},
                    {"label-name", tr("The label that a bare list of positives sets."), "NAME", "fraud"},
                    {"year", tr("The fiscal year of files that give none."), "YEAR"},
                    {"year-end", tr("The month in which the fiscal year ends."), "MONTH"},
                    {"period", tr("How to read a period's heading. May be repeated."), "HEADING=DATE|skip"},
                    {"decimal", tr("The decimal mark."), "point|comma"},
                    {"dates", tr("How to read 03/04/2024."), "day-first|month-first"},
                    {"separator", tr("Of a text file's fields."), "comma|semicolon|tab|bar"},
                    {"encoding", tr("Of a text file, such as GBK or windows-1252."), "NAME"},
                    {"sheet", tr("The only sheet to read."), "NAME"},
                    {"layout", tr("Whether rows are records or a statement's lines."), "table|statements"},
                    {"negative-assets", tr("What to do where total assets are negative."), "keep|reverse"},
                    {"accept", tr("Accept the first suggestion for every line that has one.")},
                    {"remember", tr("Keep the --role choices in the project, for this client's next files.")},
                    {"preview", tr("Print how the files would be read, as CSV, and change nothing.")}},
        .run = importFiles};
}

} // namespace tickmark::cli
