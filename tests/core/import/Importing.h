#pragma once

#include "core/import/Import.h"
#include "core/statements/Dataset.h"
#include "core/support/Text.h"
#include "tests/support/Checks.h"

namespace tickmark::testing {

/// The plan for a file's first input. One that cannot be loaded has only its problem.
inline importing::ImportPlan planOf(const QByteArray& bytes, const ImportOptions& options = {},
                                    const QString& name = "Acme.csv")
{
    const auto inputs = importing::loadBytes(name, bytes);
    return inputs ? importing::planImport(inputs->front(), options)
                  : importing::ImportPlan{.problem = inputs.error()};
}

inline QString problemOf(const importing::ImportPlan& plan)
{
    return plan.problem ? plan.problem->message() : QString();
}

inline QString warningText(const importing::ImportPlan& plan)
{
    QStringList messages;
    for (const importing::Warning& warning : plan.log.warnings)
        messages << warning.message();
    return messages.join('\n');
}

/// The files, imported in turn. The test stops where one is refused.
inline Dataset importAll(const QByteArrayList& files, const ImportOptions& options = {})
{
    std::vector<SourcePtr> sources;
    for (const QByteArray& bytes : files) {
        for (const importing::InputPtr& input : must(importing::loadBytes("Acme.csv", bytes))) {
            const importing::ImportPlan plan = importing::planImport(input, options);
            if (plan.problem)
                must<void>(*plan.problem);
            sources.insert(sources.end(), plan.sources.begin(), plan.sources.end());
        }
    }
    return Dataset(sources);
}

/// `expected` with the figures in use filled in. "revenue=5,- cash=1,2" lists two items over all the rows of
/// the panel, with a dash for a missing figure; "year" and "company" list the rows themselves.
inline QString figuresLike(const QString& expected, const Dataset& data)
{
    const Panel& panel = data.panel();
    QStringList lists;
    for (const QString& list : expected.split(' ')) {
        const QString id = list.section('=', 0, 0);
        const auto column = std::ranges::find(panel.columns(), id, &Column::id);
        QStringList values;
        for (int row = 0; row < panel.rowCount(); ++row) {
            const double value = column == panel.columns().end() ? missing : column->values[row];
            values << (id == "year"       ? QString::number(panel.row(row).year)
                       : id == "company"  ? QString(panel.companyOf(row)).replace(' ', '_')
                       : isMissing(value) ? "-"
                                          : QString::number(value, 'g', 15));
        }
        lists << id + '=' + values.join(',');
    }
    return lists.join(' ');
}

} // namespace tickmark::testing

#define VERIFY_FIGURES(data, expected) QCOMPARE(figuresLike(expected, data), QString(expected))
