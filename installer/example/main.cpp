// Prints the AUC of a random forest on a project: example PROJECT
#include <core/metrics/Intervals.h>
#include <core/operations/RunChanges.h>

#include <iostream>

tickmark::Result<double> forestAuc(const QString& path)
{
    TRY_ASSIGN(const auto project, tickmark::openProject(path));
    TRY_ASSIGN(const auto method, tickmark::findMethod("forest"));
    TRY_ASSIGN(const auto experiment, prepareExperiment(analysisDataOf(project), {method}));
    TRY_ASSIGN(const auto rows, rawPredictions(experiment));
    return tickmark::meanSkill(rows.scores, rows.labels, rows.folds).auc.value;
}

int main(int argc, char* argv[])
{
    const auto auc = forestAuc(argc > 1 ? argv[1] : "");
    std::cout << qPrintable(auc ? QString::number(*auc) : auc.error().message()) << '\n';
    return !auc;
}
