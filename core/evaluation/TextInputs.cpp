#include "core/evaluation/TextInputs.h"

#include "core/indicators/RowFacts.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Files.h"
#include "core/text/TextStep.h"

#include <QJsonArray>

#include <algorithm>

namespace tickmark {
namespace {

struct Family
{
    QString id;
    QString name;
    Configured<Step> step;
};

const std::vector<Family>& families()
{
    static const std::vector<Family> all = [] {
        std::vector<Family> found;
        for (const auto& each : jsonResource("words/features.json").array()) {
            const QJsonValue entry = each;
            const auto step = std::ranges::find(allSteps(), entry["step"]["id"].toString(),
                                                [](const Step* part) { return part->about().id; });
            found.push_back({entry["id"].toString(), tr(entry["name"].toString().toUtf8()),
                             Configured<Step>::of(**step, entry["step"]["settings"].toObject())});
        }
        return found;
    }();
    return all;
}

bool findsText(const Configured<Step>& step, const Panel& panel)
{
    const auto* reader = dynamic_cast<const TextStep*>(step.part);
    return reader && panel.documents().has(reader->channelOf(step.settings, panel));
}

/// After the steps that pick rows, and before those that prepare indicators.
void addStep(Recipe& recipe, const Configured<Step>& step)
{
    if (std::ranges::count(recipe.steps, step) > 0)
        return;
    auto place = std::ranges::find_if(recipe.steps, [](const Configured<Step>& each) {
        const Description& about = each.part->about();
        return !about.comesFirst && (about.fillsBlanks || !about.takesBlanks);
    });
    const bool isPastFilling = std::any_of(recipe.steps.begin(), place, [](const Configured<Step>& each) {
        return each.part->about().fillsBlanks;
    });
    if (isPastFilling)
        place = recipe.steps.insert(place, Configured<Step>::of(fillStep()));
    recipe.steps.insert(place, step);
}

/// Whether the run of fraud years that `row` is in became public before the row's period ended.
bool wasDisclosed(const Panel& panel, std::span<const ClassLabel> labels, int row)
{
    if (labels[row] != 1 || panel.row(row).year == noYear)
        return false;
    int first = row;
    while (first > panel.rowsOf(panel.row(row).company).front() && labels[first - 1] != 0)
        --first;
    return std::ranges::any_of(panel.documents().about(panel.row(row).company), [&](int index) {
        const TextDocument& document = panel.documents().at(index);
        return document.kind == DocumentKind::Disclosure && document.date <= cutOffOf(panel.row(row)) &&
               document.date > cutOffOf(panel.row(first)).addYears(-1);
    });
}

} // namespace

std::vector<OfferedIndicator> offeredTextInputs(const Panel& panel)
{
    std::vector<OfferedIndicator> offered;
    for (const Family& family : families()) {
        if (!findsText(family.step, panel))
            continue;
        const Channel channel =
            static_cast<const TextStep*>(family.step.part)->channelOf(family.step.settings, panel);
        const auto known = std::ranges::count_if(std::views::iota(0, panel.rowCount()), [&](int row) {
            return !panel.documents().of(row, channel).empty();
        });
        offered.push_back({family.id, family.name, tr("Text"), family.step.part->about().help, int(known)});
    }
    return offered;
}

Result<void> adoptTextInputs(RunRequest& request, const Panel& panel)
{
    QStringList& words = request.indicators.isEmpty() ? request.method.indicators : request.indicators;
    for (const Family& family : families()) {
        if (words.removeAll(family.id) == 0)
            continue;
        if (!findsText(family.step, panel))
            return Error{.problem = tr("The project has no text for \"%1\".").arg(family.name),
                         .remedy =
                             tr("Leave it out, or import documents of the project's companies and years.")};
        addStep(request.method.recipe, family.step);
        if (words.isEmpty())
            words << noIndicators.toString();
    }
    return {};
}

bool readsText(const Recipe& recipe, const Panel& panel)
{
    return std::ranges::any_of(recipe.steps,
                               [&](const Configured<Step>& step) { return findsText(step, panel); });
}

Result<QStringList> applyTextSample(const Recipe& recipe, LabelledRows& rows, Progress progress)
{
    const Panel& panel = rows.analysis.panel();
    const auto sample = std::ranges::find(recipe.steps, &textSampleStep(), &Configured<Step>::part);
    QStringList notes;
    if (sample == recipe.steps.end() && !readsText(recipe, panel))
        return notes;
    TRY_ASSIGN(const CorpusPtr corpus, corpusOf(panel, progress));
    const auto leaveOut = [&](const QString& reason, const auto& applies) {
        int count = 0;
        for (int row = 0; row < panel.rowCount(); ++row) {
            if (rows.labels[row] != unknownLabel && applies(row)) {
                rows.labels[row] = unknownLabel;
                ++count;
            }
        }
        if (count > 0)
            notes << tr("Company-years left out because %1: %2.").arg(reason, formatNumber(count));
    };
    const std::vector<ClassLabel> stated = labelsOf(*rows.target);
    leaveOut(tr("their fraud was disclosed before the period ended"),
             [&](int row) { return wasDisclosed(panel, stated, row); });
    if (sample != recipe.steps.end()) {
        const Channel channel = chosenChannel(sample->settings, panel);
        const int least = panel.documents().has(channel) ? sample->settings.integer("leastWords") : 0;
        std::vector<qint64> words(panel.companies().size());
        for (int row = 0; row < panel.rowCount(); ++row)
            words[panel.row(row).company] += corpus->lengthOf(bagOf(row, channel));
        const RowFacts facts(panel);
        leaveOut(tr("the company is a financial one"),
                 [&](int row) { return !sample->settings.isOn("financial") && facts.isFinancial(row); });
        leaveOut(tr("the company has fewer than %1 words").arg(formatNumber(least)),
                 [&](int row) { return words[panel.row(row).company] < least; });
    }
    if (!notes.isEmpty() &&
        (std::ranges::count(rows.labels, 0) == 0 || std::ranges::count(rows.labels, 1) == 0))
        return Error{
            .problem = notes.join(' ') + ' ' + tr("Too few are left to learn from."),
            .remedy =
                tr("Import more documents, or loosen the step \"%1\".").arg(textSampleStep().about().name)};
    return notes;
}

} // namespace tickmark
