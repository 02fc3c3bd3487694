#include "app/cli/Command.h"
#include "core/support/Text.h"

#include <QApplication>
#include <QTemporaryDir>

#include <cstdio>

using namespace tickmark;
using namespace tickmark::cli;

namespace {

std::vector<Command> allCommands()
{
    return {
        importCommand(),      //
        itemsCommand(),       //
        linesCommand(),       //
        companiesCommand(),   //
        indicatorsCommand(),  //
        methodsCommand(),     //
        runCommand(),         //
        runsCommand(),        //
        matrixCommand(),      //
        scoreCommand(),       //
        reportCommand(),      //
        studiesCommand(),     //
        studyCommand(),       //
        gradeCommand(),       //
        documentsCommand(),   //
        toneCommand(),        //
        wordsCommand(),       //
        sampleCommand(),      //
        exerciseCommand(),    //
        percentilesCommand(), //
        matcherCommand(),     //
        referenceCommand(),   //
    };
}

QString overview(const std::vector<Command>& commands)
{
    QString text = tr("Usage: tickmark-cli COMMAND [ARGUMENTS]") + "\n\n";
    for (const Command& command : commands)
        text += QString("  %1%2\n").arg(command.name.leftJustified(12), command.summary);
    return text + '\n' + tr("tickmark-cli COMMAND --help describes one command.") + '\n';
}

Outcome execute(const Command& command, QStringList words)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    parser.addPositionalArgument(command.name, {}, command.name + ' ' + command.arguments.join(' '));
    parser.addOptions(command.options);
    parser.addOption({{"h", "help"}, tr("Show this help.")});
    words.removeAt(1);
    if (!parser.parse(words))
        return badUsage(parser.errorText());
    if (parser.isSet("help"))
        parser.showHelp();

    const qsizetype given = parser.positionalArguments().size();
    const bool repeats = !command.arguments.isEmpty() && command.arguments.last().endsWith("...");
    if (given < command.arguments.size() || (given > command.arguments.size() && !repeats))
        return badUsage(tr("Usage: tickmark-cli %1 %2").arg(command.name, command.arguments.join(' ')));

    if (Outcome failure = exceptionsAsErrors([&] { return command.run(parser); }))
        return failure;
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        return Error{.problem = tr("The output could not be written."), .remedy = tr("Check the disk.")};
    return {};
}

std::unique_ptr<QCoreApplication> startOffScreen(int& argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt looks into the runtime folder once as it starts, and warns where there is none, as under cron.
    const QTemporaryDir runtime;
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(runtime.path()));
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

int main(int argc, char* argv[])
{
    const std::vector<Command> commands = allCommands();
    const QString verb = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
    if (verb == "--help" || verb == "-h" || verb == "--version") {
        print(verb == "--version" ? "tickmark-cli " TICKMARK_VERSION "\n" : overview(commands).toUtf8());
        return 0;
    }
    const auto command = std::ranges::find(commands, verb, &Command::name);
    if (command == commands.end()) {
        printNote((verb.isEmpty() ? QString() : tr("There is no command \"%1\".").arg(verb) + '\n') +
                  overview(commands));
        return 2;
    }

    const std::unique_ptr<QCoreApplication> application =
        command->paints ? startOffScreen(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    const Outcome failure = execute(*command, QCoreApplication::arguments());
    if (!failure)
        return 0;
    printNote("tickmark-cli: " + withOption(failure->error.message(), failure->error.setting));
    if (failure->exitStatus == 2)
        printNote(tr("See tickmark-cli %1 --help.").arg(verb));
    return failure->exitStatus;
}
