#include "core/classroom/Lesson.h"

#include "core/support/Files.h"
#include "core/support/Json.h"

#include <algorithm>

namespace tickmark {
namespace {

LessonStep readStep(const QJsonValue& value)
{
    const QJsonObject json = value.toObject();
    const auto readRun = [&](const QJsonValue& method) {
        return RunRequest{.method = methodIn(method),
                          .indicators = readTexts(json["indicators"]),
                          .protocol = {.split = *Split::parse(json["split"].toString("companies"))}};
    };
    const qsizetype example =
        QStringList{"misstated", "ordinary", "honest-grower"}.indexOf(json["example"].toString());
    return {.title = translatedText(json, "title"),
            .look = translatedText(json, "look"),
            .ask = translatedText(json, "ask"),
            .answer = translatedText(json, "answer"),
            .hidesNames = json["hide"].toBool(),
            .runs = listOf(json["run"], readRun),
            .page = json["page"].toString(),
            .example = example < 0 ? std::nullopt : std::optional(Example(example)),
            .topic = json["topic"].toString(),
            .showsWrongWay = json["wrong_way"].toBool(),
            .controls = listOf(json["set"], [](const QJsonValue& pair) {
                return ControlSetting{pair[0].toString(), pair[1]};
            })};
}

} // namespace

Method methodIn(const QJsonValue& json)
{
    return *(json.isString() ? findMethod(json.toString()) : Method::fromJson(json.toObject()));
}

QString Lesson::unavailability() const
{
    for (const LessonStep& step : steps) {
        for (const RunRequest& request : step.runs) {
            if (QString reason = request.method.recipe.unavailability(); !reason.isEmpty())
                return reason;
        }
    }
    return {};
}

const std::vector<Lesson>& lessons()
{
    static const std::vector<Lesson> all = [] {
        std::vector<Lesson> read;
        for (const QString& name : resourcesIn("lessons")) {
            const QJsonObject json = jsonResource(name).object();
            read.push_back({json["id"].toString(), translatedText(json, "title"),
                            translatedText(json, "description"), json["paper"].toBool(),
                            json["companies"].toInt(), listOf(json["steps"], readStep)});
        }
        return read;
    }();
    return all;
}

int findExample(const AnalysisData& analysis, Example example)
{
    const Panel& panel = analysis.panel();
    const Column* fraud = panel.find(ColumnKind::Label, "fraud");
    const auto columns =
        computeIndicators(panel, *analysis.catalogue, {"beneish_m", "revenue_growth", "dsri"});
    const std::vector<double>& score = columns[0];
    const std::vector<double>& growth = columns[1];
    const std::vector<double>& receivables = columns[2];
    const auto appeal = [&](int row) {
        const bool isHonest = std::ranges::all_of(panel.rowsOf(panel.row(row).company),
                                                  [&](int each) { return fraud->values[each] == 0; });
        const bool hasHistory = row - panel.rowsOf(panel.row(row).company).front() >= 3;
        if (!hasHistory)
            return missing;
        if (example == Example::Misstated)
            return fraud->values[row] == 1 && receivables[row] > 1.2 ? score[row] : missing;
        if (example == Example::HonestGrower)
            return isHonest && growth[row] > 0.25 ? score[row] : missing;
        constexpr double usualScore = -2.5;
        return isHonest ? -std::abs(score[row] - usualScore) - std::abs(growth[row] - 0.06) : missing;
    };
    int best = -1;
    for (int row = 0; fraud && row < panel.rowCount(); ++row) {
        if (!isMissing(appeal(row)) && (best < 0 || appeal(row) > appeal(best)))
            best = row;
    }
    return best;
}

} // namespace tickmark
