#include "app/cli/Command.h"
#include "core/learning/Frame.h"
#include "core/operations/DataChanges.h"
#include "core/support/Text.h"
#include "core/text/Interactions.h"
#include "core/text/Lexicon.h"
#include "core/text/WordListFiles.h"

namespace tickmark::cli {
namespace {

Outcome listDocuments(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    const Panel& panel = project.panel();
    CsvWriter csv({"company", "fiscal_year", "kind", "date", "author", "followers", "status", "text"});
    for (const PlacedDocument& placed : panel.documents().all()) {
        const TextDocument& document = *placed.document;
        const auto write = [&](const QString& company, int year) {
            csv << company << yearField(year) << kindName(document) << document.date.toString(Qt::ISODate)
                << document.author << document.followers << placementName(placed.placement)
                << document.text.left(80).simplified();
            endRow(csv);
        };
        for (const int row : placed.rows)
            write(panel.companyOf(row), panel.row(row).year);
        if (placed.rows.empty())
            write(document.companies.join(' '), noYear);
    }
    print(csv.take());
    return {};
}

Outcome listFeatures(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    const Panel& panel = project.panel();
    TRY_ASSIGN(const CorpusPtr corpus, corpusOf(panel));
    const std::vector<WordShares> shares =
        Lexicon(panel.documents().wordLists()).shares(*corpus, firstIndexes(int(corpus->bags.size())));
    const QStringList interactions = interactionNames();
    CsvWriter csv({"company", "fiscal_year", "text", "feature", "value"});
    for (int row = 0; row < panel.rowCount(); ++row) {
        for (const Channel channel : {Channel::Filings, Channel::Posts}) {
            const auto write = [&](const QString& feature, double value) {
                csv << panel.companyOf(row) << yearField(panel.row(row).year)
                    << QString(channel == Channel::Posts ? "posts" : "filings") << feature << value;
                endRow(csv);
            };
            if (panel.documents().of(row, channel).empty())
                continue;
            write("words", corpus->lengthOf(bagOf(row, channel)));
            for (int kind = 0; kind < wordKindCount; ++kind)
                write(wordKinds()[kind].builtIn.id, shares[bagOf(row, channel)][kind]);
            if (channel != Channel::Posts)
                continue;
            for (int index = 0; const double value : interactionsOf(panel.documents(), row))
                write(interactions[index++], value);
        }
    }
    print(csv.take());
    return {};
}

Outcome manageWords(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    if (parser.isSet("load")) {
        TRY_ASSIGN(const LoadedWordLists loaded,
                   readWordListFile(parser.value("load"), parser.value("list")));
        TRY(changeProject(project, addSources({std::make_shared<Source>(loaded.source)})));
        printNote(loaded.source.name + ": " + loaded.notes.join(' '));
        return {};
    }
    if (parser.isSet("list"))
        TRY(findWordKind(parser.value("list")));
    const Lexicon lexicon(project.panel().documents().wordLists());
    CsvWriter csv({"list", "word"});
    for (const WordList& list : lexicon.lists()) {
        for (const QString& word :
             !parser.isSet("list") || parser.value("list") == list.id ? list.words : QStringList())
            endRow(csv << list.id << word);
    }
    print(csv.take());
    return {};
}

} // namespace

Command documentsCommand()
{
    return {.name = "documents",
            .summary = tr("List the filings and posts, and where each is attached, as CSV."),
            .arguments = {"PROJECT"},
            .run = listDocuments};
}

Command toneCommand()
{
    return {.name = "tone",
            .summary = tr("Print each company-year's word shares and counts of posts, as CSV."),
            .arguments = {"PROJECT"},
            .run = listFeatures};
}

Command wordsCommand()
{
    return {.name = "words",
            .summary = tr("Print the project's word lists as CSV, or load your own."),
            .arguments = {"PROJECT"},
            .options = {{"load", tr("A Loughran-McDonald table, a LIWC .dic file, or a plain list."), "FILE"},
                        {"list", tr("The one list to print, or that a plain list replaces."), "ID"}},
            .run = manageWords};
}

} // namespace tickmark::cli
