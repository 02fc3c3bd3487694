#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace tickmark {

/// Something that a step or a learner shows of its own work, such as a learning curve. Figures only:
/// the report decides how they are drawn.
struct Exhibit
{
    /// Project files store these numbers.
    enum class Kind {
        Bars = 0, ///< One trace; a bar for each of `names`, of length `y`.
        Lines = 1,
        Points = 2,    ///< With `names`, the last trace is landmarks: one for each.
        Table = 3,     ///< A row for each of `names`, and a column of `y` for each trace.
        Estimates = 4, ///< One trace; for each of `names`, a value `y` that is sure to within `x`.
        /// A node for each of `names`: the indicator asked about, or nothing. Node n leads to 2n and 2n + 1.
        /// The traces' `y` are its number, its threshold, its rows and its share of positives.
        Tree = 5,
    };

    struct Trace
    {
        QString name;
        std::vector<double> x;
        std::vector<double> y;
    };

    Kind kind = Kind::Lines;
    QString title;
    QString caption;
    QString xTitle; ///< For bars, their length; for a table, its first column.
    QString yTitle;
    QStringList names; ///< An indicator's id, here or as a trace's name, is shown as its name.
    std::vector<Trace> traces;
};

/// Is shown a fit after each of its rounds, and may keep it waiting.
using Watcher = std::function<void(const Exhibit&)>;

/// What a fit has to tell.
struct Remarks
{
    QStringList warnings;
    std::vector<Exhibit> exhibits;
    Watcher watcher; ///< Usually empty.
};

} // namespace tickmark
