#include "core/operations/StudyExport.h"

#include "core/report/RunTables.h"
#include "core/support/CsvWriter.h"

#include <QJsonArray>

namespace tickmark {

QJsonObject studyJson(const StudyResult& result)
{
    const Comparison& comparison = result.comparison;
    QJsonArray arms;
    for (int index = 0; const Study::Arm& arm : result.study.arms) {
        QJsonObject entry{{"id", arm.method.id}, {"name", arm.method.name}};
        if (const Standing* standing = result.standingOf(index)) {
            const Estimate& auc = standing->skill.auc;
            const Estimate gap = auc.minus(comparison.standing().skill.auc);
            const Confusion counts = result.confusionOf(*standing);
            entry["auc"] = auc.value;
            entry["auc_interval"] = QJsonArray{auc.low, auc.high};
            entry["auc_gap_interval"] = QJsonArray{gap.low, gap.high};
            entry["average_precision"] = standing->skill.averagePrecision.value;
            entry["tp"] = counts.caught;
            entry["fp"] = counts.falseAlarms;
            entry["fn"] = counts.missed;
            entry["tn"] = counts.cleared;
        } else {
            entry["left_out"] = result.omissions[index];
        }
        arms << entry;
        ++index;
    }
    const Protocol& protocol = comparison.run->request.protocol;
    QJsonObject json{{"study", result.study.id},
                     {"target", protocol.target},
                     {"split", protocol.split.code()},
                     {"seed", qint64(protocol.seed)},
                     {"finding", leaderboardFinding(comparison)},
                     {"arms", arms},
                     {"warnings", QJsonArray::fromStringList(result.warnings())}};
    if (result.laterYears)
        json["later_years"] = studyJson(*result.laterYears);
    return json;
}

QByteArray gradesCsv(const Grading& grading)
{
    const Panel& panel = grading.analysis.panel();
    const Grades& grades = grading.grades;
    std::vector<int> places(panel.rowCount(), -1);
    scatter(firstIndexes(int(grading.rows.size())), grading.rows, places);
    CsvWriter csv({"company", "fiscal_year", "grade", "score"});
    for (int row = 0; row < panel.rowCount(); ++row) {
        const int place = places[row];
        csv << panel.companyOf(row) << yearField(panel.row(row).year)
            << (place < 0 ? QString() : grades.names[grades.ofRows[place]])
            << (place < 0 ? missing : grades.scores[place]);
        csv.endRow();
    }
    return csv.take();
}

} // namespace tickmark
